"""A table in the middle of an adventure."""

from fftable.activities import store
from fftable.adventures import runs
from fftable.campaigns import app_gm, samples
from fftable.campaigns.access import TableAccess
from fftable.encounters.battles import BATTLES
from rules.adventures.schema.adventure import KIND
from rules.homemade.pieces import Piece
from rules.homemade.reading import read_entry
from tests.benchmark.battles import form_of
from tests.fftable import shelves
from tests.fftable.factories import AccountFactory, GuestFactory, MembershipFactory
from tests.fftable.pages import Browser
from tests.fftable.tables import fresh
from tests.rules.adventures.making import example_data


class Evening:
    """Gwen has four ready heroes, of whom Ann has taken the first and Bob the second."""

    def __init__(self, system="ffd20", data=None, by_app=False):
        self.gm = Browser(AccountFactory(name="Gwen"))
        seat = samples.table(self.gm.user, "Evening", system, 1)
        self.campaign, self.url = seat.campaign, seat.campaign.get_absolute_url()
        self.heroes = [each.hero for each in TableAccess(seat).party_members]
        self.ann, self.bob = self._guest("Ann", 0), self._guest("Bob", 1)
        self.data = data or example_data(system)
        self.write(self.data)
        if by_app:
            app_gm.seat(seat)
        self.gm.post(f"{self.url}adventure/start/", adventure=self.data["id"], htmx=False)

    def _guest(self, name, at):
        guest = Browser(
            MembershipFactory(campaign=self.campaign, user=GuestFactory(name=name)).user
        )
        guest.post(f"{self.url}claim/", hero=self.heroes[at].code, htmx=False)
        return guest

    def write(self, data):
        raw = {key: value for key, value in data.items() if key != "origin"}
        shelves.put(fresh(self.campaign), [Piece(KIND, read_entry(KIND, raw))])

    def access(self, player=None):
        return TableAccess(fresh(self.campaign).memberships.get(user=(player or self.gm).user))

    @property
    def run(self):
        return runs.current(self.access()).state

    @property
    def kind(self):
        row = store.on_table(self.campaign)
        return row and row.activity.kind

    def seen(self, player):
        access = self.access(player)
        return (BATTLES.on_table(access) or runs.current(access)).revision(access)

    def post(self, player, to, /, **values):
        return player.post(f"{self.url}{to}/", **{"seen": self.seen(player)} | values)

    def act(self, player, action, who="", **values):
        return self.post(player, "adventure/act", action=action, who=who, **values)

    def do(self, player, action, who="", **values):
        """A step that must succeed."""
        page = self.act(player, action, who, htmx=False, **values)
        assert page.status == 302, page

    def jump(self, step):
        """And read its opening lines."""
        self.do(self.gm, "jump", step=step)
        self.read_on()

    def read_on(self):
        while self.run.state.script:
            self.do(self.gm, "next")

    def vote(self, player, label):
        option = next(it for it in self.run.view(self.access().viewer).options if label in it.label)
        who = min(self.access(player).viewer.heroes)
        return self.act(player, "vote", who, option=option.value)

    def player_of(self, command):
        holders = {self.heroes[0].code: self.ann, self.heroes[1].code: self.bob}
        return holders.get(command.who, self.gm)

    def form_for(self, command):
        return form_of(command, self.seen(self.player_of(command)))

    def win(self):
        self.post(self.gm, "battle/act", action="end", ending="victory", htmx=False)
        return self.post(self.gm, "battle/finish")

    def undo(self):
        return self.post(self.gm, "battle/undo" if self.kind == "battle" else "adventure/undo")

    def characters(self):
        return [fresh(each).character for each in self.heroes]

    def held(self, at):
        hero = fresh(self.heroes[at])
        return hero.game.inventory.belongings(hero.character)
