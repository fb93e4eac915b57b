"""The first release's fixtures play as they were recorded, and its logs can be played on.

`released/digests.txt` has a digest of each recording that still holds. Where a rule was corrected, the
recording itself is kept beside it, and its headings are its script.
"""

import shutil
from functools import partial
from hashlib import sha256
from itertools import zip_longest

import pytest

from fightlog.engine import Fight, FightlogError
from fightlog.engine.dice import GENERATOR
from fightlog.engine.formats.scripts.fixtures import SEED, play_fixture, recording_of
from fightlog.engine.formats.scripts.script import Script
from fightlog.engine.history.verify import verify
from fightlog.engine.kernel.rulebook import RULES
from fightlog.events import Overruled, SeedSet, SuccessRolled
from fightlog.projections import timeline
from fightlog.projections.state import State

from support.freezing import LOGS
from support.paths import DOCS, FIXTURES, ROOT, TESTS

RELEASED = TESTS / "released"
DIGESTS = dict(line.split() for line in (RELEASED / "digests.txt").read_text("utf-8").splitlines())

# Each rule, what docs/upgrading.md says of it, and its fixtures. A fixture has the line of its
# recording that is the first to change, or None if it is as it was once the rule is switched off.
CORRECTED = {
    "parry.wounds-limb": (
        "An unarmed attacker can be hurt",
        dict.fromkeys(
            (
                "a-defensive-attack-guards-one-weapon",
                "a-reversed-grip-stabs-well-and-swings-badly",
                "a-skill-holds-for-the-turn",
                "a-standing-defense-answers-by-itself",
                "a-sword-parries-only-as-the-foe-comes-in",
                "an-axe-that-parries-gives-up-its-wait",
                "bold-attacks-give-up-defenses",
                "extra-effort-in-defense",
                "more-than-basic-lift-cannot-be-parried",
                "off-balance-until-the-next-turn",
                "reflexes-count-once-and-shock-never",
                "who-may-give-ground",
            )
        ),
    ),
    "armor.corrosion": ("corrosion wears armor", {"each-type-of-damage": None}),
    "injury.pain": ("Low Pain Threshold can bring shock", {"pain-thresholds": 51}),
    "injury.dr": ("leaves the eyes bare", {"every-line-of-the-head-blow-table": 65}),
    "grapple.strength": ("Wrestling, Sumo Wrestling", {"grappling-and-breaking-free": 42}),
    "attack.move-and-attack": ("Slams take no Move and Attack", {"who-falls-in-a-slam": 21}),
    "ranged.range": ("A slow target's speed", {"range-speed-and-size": 53}),
    "posture.step-and-dive": ("A dive reaches a foe", {"diving-from-standing": 40}),
    "ready.in-hand": ("Gear `at=in-hand` takes a hand", {"where-to-carry-a-greatsword": 21}),
    "ranged.shotgun": ("pellets, rated ST", {"a-sheet-and-a-library": 3}),
    "turn.order": ("Enhanced Time Sense gives", {"cascading-waits-roll-for-order": 132}),
}
CASES = [(rule, *case) for rule, (_, cases) in CORRECTED.items() for case in cases.items()]


def digest(lines):
    return sha256("\n".join(lines).encode()).hexdigest()[:16]


def test_the_released_fixtures_give_the_events_that_they_gave():
    now = {name: digest(recording_of(play_fixture(ROOT / f"{name}.fight"))) for name in DIGESTS}
    assert [name for name in DIGESTS if now[name] != DIGESTS[name]] == []
    assert len(DIGESTS) + len(CASES) == 271
    assert sorted(name for _, name, _ in CASES) == sorted(path.stem for path in RELEASED.glob("*.events"))


def replayed(recorded, folder):
    """What the recording's declarations give today, as far as they can be played."""
    script = Script(Fight(), folder)
    script.fight.timeline.seed = SeedSet(SEED, GENERATOR)
    for line in (line[2:] for line in recorded if line.startswith("> ")):
        try:
            played = script.feed(line)
        except FightlogError:
            return
        yield from recording_of([played])
        if played.refusal:
            script.feed(f"expect refused {played.refusal.rules[0]}")


def first_change(name):
    recorded = (RELEASED / f"{name}.events").read_text("utf-8").splitlines()
    now = replayed(recorded, next(FIXTURES.rglob(f"{name}.fight")).parent)
    return next((at for at, (was, line) in enumerate(zip_longest(recorded, now), 1) if was != line), None)


@pytest.mark.parametrize(("rule", "name", "line"), CASES)
def test_the_others_change_only_by_a_corrected_rule_that_the_manual_names(rule, name, line, monkeypatch):
    assert rule in RULES
    assert CORRECTED[rule][0] in (DOCS / "upgrading.md").read_text("utf-8")
    assert first_change(name) is not None
    if line is None:
        # With no entry, which would move the numbers that a script refers to.
        monkeypatch.setattr(timeline, "State", partial(State, rules_off=(rule,)))
    assert first_change(name) == line


def play_on(fight):
    if fight.timeline.called:
        fight.declare("withdraw")
    if fight.timeline.queue:
        fight.declare("resume drop")
    fight.declare("set dice engine")
    for _ in range(3):
        fight.declare(next(iter(fight.options()), "note the fight is over"))


@pytest.mark.parametrize("frozen", sorted(LOGS.glob("*.fightlog")), ids=lambda log: log.stem)
def test_a_frozen_log_verifies_takes_more_play_and_can_be_overruled(frozen, tmp_path):
    before = verify(log := shutil.copy(frozen, tmp_path))
    assert before.passes()
    with Fight.open(log) as fight:
        old = list(fight.live())
        play_on(fight)
        rolled = [entry for entry in old if any(isinstance(event, SuccessRolled) for event in entry.events)]
        if rolled:
            ruling = fight.declare(f"overrule {rolled[-1].number} modifier=1")
            assert isinstance(ruling.events[0], Overruled)
        else:
            fight.declare(f"omit {old[-1].number}")
        play_on(fight)
        assert fight.replay() == fight.state
    after = verify(log, head=before.head)
    assert after.passes() and after.kept.following >= 9
    assert after.drift == before.drift
