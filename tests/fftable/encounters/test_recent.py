"""What the page is given to say and to animate."""

import json
import re
from dataclasses import replace
from html import unescape

from fftable.activities import reels
from fftable.activities.models import Activity
from fftable.campaigns import membership
from fftable.encounters.battles import BATTLES
from rules.core.actions import GM
from rules.core.combat.blows import Cue
from tests.fftable.encounters.parties import MONSTERS
from tests.fftable.pages import Browser
from tests.fftable.tables import then_forgotten

LURKERS = {"ffd20": "bomb", "destiny": "killer-bee", "wizardry": "kobold", "ffviii": "bite-bug"}


def cues(page):
    found = re.findall(r"data-cues='([^']*)'", page.html)
    return [tuple(cue[:3]) for each in found for cue in json.loads(unescape(each))]


def recent(page):
    part = re.search(r'class="recent".*?</section>', page.html, re.DOTALL)[0]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", f"<{part}")).split())


def shoot(table):
    return table.act(table.ann, "use:longbow", table.kiera.code, targets="goblin-1", faces="11 1")


def test_the_die_and_its_sum_are_in_the_page_without_scripts(battle):
    shoot(battle)
    assert re.search(r"11 \+ \d+ = \d+ Hit! Kiera hits Goblin", recent(battle.bob.get(battle.url)))


def test_no_notice_says_it_again(battle):
    assert 'class="toast' not in shoot(battle).html


def test_a_page_that_missed_a_step_is_given_its_cues_too(battle):
    for amount in (1, 2):
        battle.do(battle.gm, "set:damage", "goblin-1", amount=amount)
    assert cues(battle.ann.get(battle.url)) == [("damage", "goblin-1", it) for it in "12"]


def test_only_the_last_few_steps_are_kept(battle):
    for _ in range(reels.MAX_BEATS + 2):
        battle.do(battle.gm, "set:damage", "goblin-1", amount=1)
    assert len(reels.beats(Activity.objects.get(), gm=True)) == reels.MAX_BEATS


def test_an_undo_leaves_nothing_to_animate_and_says_so(battle):
    shoot(battle)
    battle.undo()
    page = battle.bob.get(battle.url)
    assert (cues(page), recent(page).startswith("The GM takes back")) == ([], True)


def test_a_name_stays_text_in_the_cues(table):
    name = "<b>'Kiera\"</b>"
    table.prepare(seen={"goblin": 1})
    activity = Activity.objects.get()
    (beat,) = reels.beats(activity, gm=False)
    reels.add(activity, [replace(beat.blows[0], cues=(Cue("act", "goblin-1", name),))], gm=False)
    activity.save()
    page = table.bob.get(table.url)
    assert (cues(page), "<b>'K" in page.html) == ([("act", "goblin-1", name)], False)


def onlookers_see(party, chance, *, lurker):
    """The heroes' moves are the policy's, and the app answers them."""
    key, tv, pages = party.campaign.system, Browser(), []

    def step(*args, **values):
        chance.seed(len(pages))
        party.do(party.gm, *args, **values)
        pages.extend(it.without_tokens for it in (party.ann.get(party.url), tv.get("/display/tv/")))

    with then_forgotten():
        chance.seed(0)
        party.prepare(seen={MONSTERS[key]: 3}, heroes=(party.vivi, party.zell))
        if key != "wizardry":
            step("begin")
        chance.seed(0)
        party.gm.post(f"{party.url}battle/autoplay/", autoplay="on", htmx=False)
        if lurker:
            party.do(party.gm, "add", monster=LURKERS[key], count=1, hidden="yes")
            party.do(party.gm, "set:damage", "hidden-1", amount=1)
        for _ in range(3):
            battle = BATTLES.present(party.campaign).state
            who = next(it.id for it in battle.view(GM).rows if it.hero and it.acting)
            move = battle.suggest(who)
            step(move.action, who, **{name: move.many(name) for name, _ in move.values})
            if lurker:
                party.do(party.gm, "set:damage", "hidden-1", amount=999)
                party.undo(htmx=False)
    return pages


def test_a_hidden_monster_leaves_no_trace_in_figures_events_or_cues(party, chance):
    membership.set_display(party.campaign, "tv")
    pages = onlookers_see(party, chance, lurker=False)
    assert onlookers_see(party, chance, lurker=True) == pages
    assert '["act",' in pages[-1]
