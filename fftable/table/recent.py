"""What has just happened, with its dice and with the cues that `static/js/motion.js` plays."""

from dataclasses import dataclass

from fftable.activities import reels
from fftable.campaigns.access import TableAccess
from fftable.encounters.battles import BattleStep
from fftable.table.screen import Panel
from fftable.web.art import figure_url
from rules.art import Figure
from rules.core.combat.blows import Cue


@dataclass(frozen=True)
class RecentBeat(Panel):
    """A panel by itself, so that a page is sent each step once."""

    NAME = "recent_beat"
    beat: reels.Beat

    @staticmethod
    def text_of(cue: Cue) -> str:
        return figure_url(Figure(cue.text)) if cue.kind == "summon" else cue.text


@dataclass(frozen=True)
class Recent(Panel):
    NAME = "recent"
    beats: list[RecentBeat]


def panel(access: TableAccess, step: BattleStep) -> Recent:
    return Recent([RecentBeat(each) for each in reels.beats(step.row.activity, gm=access.is_gm)])
