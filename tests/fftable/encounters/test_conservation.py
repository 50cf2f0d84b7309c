"""Money and items are conserved under any order of edits, trades, battle commands and undos."""

from collections import Counter

from django.db import transaction
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from fftable.encounters.battles import BATTLES
from fftable.spoils.stores import coin_in
from tests.fftable.tables import fresh, pick, track

COIN, DONE = "money", 302
heroes = st.sampled_from(("vivi", "zell"))
# Each is a method of `Books`, for one hero.
dealings = st.sampled_from(("put_coin", "take_coin", "put_potion", "take_potion", "earn", "sell"))


class Books(RuleBasedStateMachine):
    """`expected` is all that the party should own. Forms are sent whether or not they are offered.

    `steps` has what each step of the battle used up and stole, which its undo must give back.
    """

    def __init__(self, party, chance):
        super().__init__()
        chance.seed(1)
        self.party, self.steps = party, []
        self.start = transaction.savepoint()
        self.expected = self.owned()

    def teardown(self):
        transaction.savepoint_rollback(self.start)

    def owned(self):
        party = self.party
        owned = Counter({lot.ware: lot.count for lot in party.campaign.lots.all()})
        owned[COIN] = coin_in(party.campaign)
        for held in map(party.held, (party.vivi, party.zell)):
            owned.update({COIN: held.coin, **held.items})
        return owned

    @invariant()
    def nothing_is_made_or_lost(self):
        assert self.owned() == self.expected

    def put_coin(self, hero):
        self.party.stash("put-coin", hero, amount=30, htmx=False)

    def take_coin(self, hero):
        self.party.stash("take-coin", hero, amount=20, htmx=False)

    def put_potion(self, hero):
        self.party.stash("put", hero, item=self.party.potion, count=1, htmx=False)

    def take_potion(self, hero):
        self.party.stash("take", hero, item=self.party.potion, count=1, htmx=False)

    def earn(self, hero):
        if track(self.party.gm, hero, self.party.game.COIN, amount=100, htmx=False).status == DONE:
            self.expected[COIN] += 100

    def sell(self, hero):
        """In the builder, for whatever the shop says."""
        party, before = self.party, self.party.held(hero)
        pack = [*fresh(hero).choices.get("equipment", ())]
        places = (
            at for at, it in enumerate(pack) if isinstance(it, dict) and party.potion in it.values()
        )
        code = f"sell:{next(places, party.potion)}"
        if (
            pick(party.gm, hero, code, step=party.game.builder.STEPS[0].key, htmx=False).status
            == DONE
        ):
            self.expected[party.potion] -= 1
            self.expected[COIN] += party.held(hero).coin - before.coin

    @initialize()
    def begin(self):
        self.start_a_battle()
        self.gear = self.beyond_the_battle()

    def beyond_the_battle(self):
        """For each hero in it, how many items the sheet has that the battle cannot use."""
        party, usable = self.party, self.in_battle()
        fighting = (hero for hero in (party.vivi, party.zell) if hero.code in usable)
        return {it.code: sum(party.held(it).items.values()) - usable[it.code] for it in fighting}

    @invariant()
    def the_battle_and_the_sheet_count_the_same_potions(self):
        if self.party.battle:
            assert self.beyond_the_battle().items() <= self.gear.items()

    @rule(who=heroes, dealing=dealings)
    def deal(self, who, dealing):
        getattr(self, dealing)(getattr(self.party, who))

    @rule()
    def start_a_battle(self):
        if not self.party.battle:
            self.party.fight()
            self.steps = []

    def in_battle(self):
        return {
            who: each.reserves.get("items", each.reserves.get("supplies"))
            for who, each in self.party.battle.report().heroes.items()
        }

    def step(self, send, *, turn=False):
        """The party loses as many items as the battle counts as used. In a `turn` it may steal."""
        party = self.party
        if not party.battle or party.battle.over:
            return
        had, owned, last = self.in_battle(), self.owned(), BATTLES.present(party.campaign)
        send()
        if BATTLES.present(party.campaign) != last:
            used = sum(had[who] - left for who, left in self.in_battle().items() if who in had)
            gone, stolen = owned - self.owned(), self.owned()[COIN] - owned[COIN] if turn else 0
            assert (gone[COIN], gone.total()) == (0, used)
            self.expected = self.expected - gone + Counter({COIN: stolen})
            self.steps.append((gone, Counter({COIN: stolen})))

    def command(self, form, **more):
        self.step(lambda: self.party.act(self.party.gm, htmx=False, **form), **more)

    @rule(who=heroes)
    def play_until_a_potion_is_used(self, who):
        party = self.party
        for _ in range(6):
            if not party.battle or party.battle.over:
                return
            potions = self.expected[party.potion]
            self.command(party.drinking(getattr(party, who)) or party.next_move(), turn=True)
            if self.expected[party.potion] < potions:
                return

    @rule(who=heroes, meanwhile=st.lists(dealings, max_size=2), undone=st.booleans())
    def remove(self, who, meanwhile, undone):
        """With what follows, since chance alone would seldom put these three in a row."""
        self.command({"action": "set:remove", "who": getattr(self.party, who).code})
        for dealing in meanwhile:
            self.deal(who, dealing)
        if undone:
            self.undo(1)

    @rule(who=heroes)
    def bring_in(self, who):
        self.step(lambda: self.party.bring_in(getattr(self.party, who), htmx=False))

    @rule(times=st.integers(1, 4))
    def undo(self, times):
        for _ in range(times):
            if self.party.battle and self.party.undo(htmx=False).status == DONE:
                gone, stolen = self.steps.pop()
                self.expected = self.expected + gone - stolen

    @rule(finish=st.booleans())
    def end(self, finish):
        party = self.party
        self.command({"action": "end", "ending": "over"})
        if finish and party.battle:
            party.gm.post(f"{party.url}battle/finish/", coin=7, xp=0, htmx=False)
            self.expected[COIN] += 7


def test_money_and_items_are_conserved(party, chance):
    seeded = settings(
        max_examples=12,
        stateful_step_count=10,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Books(party, chance), settings=seeded)
