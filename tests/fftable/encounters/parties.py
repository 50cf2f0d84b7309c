"""A table in any of the four games, and what tests of its battles do there."""

from dataclasses import replace
from functools import cache

from fftable.encounters.battles import BATTLES
from fftable.spoils.stores import coin_in
from rules import systems
from rules.core import trading
from rules.core.actions import GM
from tests.fftable.factories import AccountFactory, CampaignFactory, GuestFactory
from tests.fftable.tables import Table, fresh

# By game: a healing item, and a monster that is in no hurry to kill anyone.
POTIONS = {
    "ffd20": "potion",
    "destiny": "potion",
    "wizardry": "healing-draught",
    "ffviii": "potion",
}
MONSTERS = {"ffd20": "goblin", "destiny": "goblin", "wizardry": "creeping-slime", "ffviii": "grat"}


@cache
def _character(system, at, name):
    """Finished, with 83 in the purse and two potions."""
    game, potion = systems.game(system), POTIONS[system]
    hero = replace(game.sample_party(1)[at], name=name, began_at=1)
    hero = trading.handed(
        game, hero, potion, 2 - game.inventory.belongings(hero).items.get(potion, 0)
    )
    return trading.paid(game, hero, 83 - game.inventory.belongings(hero).coin)


class Party(Table):
    """Gwen is the GM. Ann plays Vivi, and Bob plays Zell."""

    def __init__(self, system):
        self.campaign, self.seats = CampaignFactory(system=system), {}
        self.url, self.game = self.campaign.get_absolute_url(), self.campaign.game
        self.potion = POTIONS[system]
        self.potion_name = self.game.inventory.wares()[self.potion].name
        self.gm = self.seat(AccountFactory(name="Gwen"), is_gm=True)
        self.ann = self.seat(GuestFactory(name="Ann"))
        self.bob = self.seat(GuestFactory(name="Bob"))
        self.vivi = self._hero(self.ann, _character(system, 0, "Vivi"))
        self.zell = self._hero(self.bob, _character(system, 1, "Zell"))

    def _hero(self, player, character):
        return self.place(player, character, system=character.system, play=character.play)

    def fight(self, *heroes):
        foes = {MONSTERS[self.campaign.system]: 2}
        return self.prepare(seen=foes, heroes=heroes or (self.vivi, self.zell))

    @property
    def battle(self):
        step = BATTLES.present(self.campaign)
        return step and step.state

    def remove(self, hero):
        self.do(self.gm, "set:remove", hero.code)

    def bring_in(self, hero, **more):
        url = f"{self.url}battle/bring-in/"
        return self.gm.post(url, action="bring-in", heroes=hero.code, **more)

    def stash(self, action, hero, **values):
        return self.gm.post(f"{self.url}stash/", action=action, who=hero.code, **values)

    def held(self, hero):
        return self.game.inventory.belongings(fresh(hero).character)

    def purses(self):
        """Vivi's and the stash's."""
        return self.held(self.vivi).coin, coin_in(self.campaign)

    def drinking(self, hero):
        """The form with which the hero would use a potion now, filled in, if there is one."""
        battle = self.battle
        # Where all declare before any acts, one who has declared is not asked again.
        if not any(row.acting for row in battle.view(GM).rows if row.id == hero.code):
            return None
        for action in battle.actions(hero.code, GM):
            if action.name.startswith(self.potion_name) and not action.closed:
                needed = (field for field in action.fields if field.least)
                values = {it.name: _first_open(it, hero) for it in needed}
                return {"action": action.key, "who": hero.code, **values}
        return None

    def turn_to_drink(self, hero):
        """Plays on until the hero can use a potion, and gives that form."""
        self.do(self.gm, "set:damage", hero.code, amount=1)
        while not (form := self.drinking(hero)):
            self.do(self.gm, **self.next_move())
        return form

    def next_move(self):
        """The form that the policy would send."""
        battle = self.battle
        command = battle.suggest()
        values = {name: command.many(name) for name, _ in command.values}
        return {"action": command.action, "who": command.who, **values}


def _first_open(field, hero):
    values = [each.value for each in field.choices if not each.closed]
    return hero.code if hero.code in values else values[0] if values else field.value
