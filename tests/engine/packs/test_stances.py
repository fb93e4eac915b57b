"""The stance pack as a whole: its switch, its settings, its secrets, and what holds over random play."""

import random
from collections import Counter

import pytest

from fightlog.engine import Fight, Invalid, Refused
from fightlog.engine.cli.status import say_status
from fightlog.engine.commands.quoting import quote
from fightlog.engine.commands.stances import EnterStance
from fightlog.engine.formats.scripts.script import Script
from fightlog.engine.kernel import rulebook
from fightlog.engine.notation import usage, verbs, write
from fightlog.engine.queries import reference
from fightlog.engine.rules import offers
from fightlog.events import stances as ev
from fightlog.events.shapes import pack_of
from fightlog.projections.folds import evolve
from fightlog.projections.narration import tell
from fightlog.projections.reports.summary import Points, StaminaSummary, summarize
from fightlog.projections.state import State
from fightlog.projections.visibility.view import GM, View

from support.paths import ROOT
from support.simulation import tables
from support.simulation.player import Player

OWNERS = rulebook.SETTINGS.owners
SETTINGS = {setting.name: setting for setting in reference.settings() if OWNERS[setting.name] == "stances"}
DUEL = """
set stances on
fighter Aiko ST=12 HT=12 striker=ki side=red at=0,0 facing=s Initiative=20
fighter Bram HP=30 side=blue at=0,5 facing=n Initiative=12
* skill Athletics 2
* skill Intuition 2
* skill Broadsword 12
* skill Bow 14
* trait Warrior
* carry food
Aiko hold broadsword
"""


def play(lines, fight=None):
    fight = fight or Fight()
    script = Script(fight)
    for line in lines.replace(";", "\n").splitlines():
        script.feed(line)
    script.finish()
    return fight


def outcome(lines, path, first=""):
    """A path's value, the target or dice of the last line's first roll, or `refused`."""
    *before, last = lines.split(";")
    fight = play(f"{DUEL};{first};{'' if 'begin' in lines else 'begin'};{';'.join(before)}")
    try:
        entry = fight.declare(last)
    except Refused:
        return "refused"
    if path in ("target", "dice"):
        return next((getattr(event, path) for event in entry.events if hasattr(event, "margin")), None)
    return fight.get(path)


NEAR = "gm set Bram.at 0,1"
KICK = f"{NEAR}; Bram attack Aiko with=kick"
POISED = 'Aiko stance precautionary do="attack mode=swing"'
RUSH = "Aiko stance passive; Aiko rush Bram mode=swing"
RANGED = "Aiko stance ranged; Aiko pass"
TIRED = "gm set Aiko.sc 0"
CROUCHED = f"{TIRED}; Aiko posture crouching; Aiko stance medium-rest"
FRIEND = f"fighter Cato side=red at=1,0 Initiative=15; {POISED}; Cato move path=se,se roll=3"

# A setting and another value for it, some play, what to look at, and what that is by default and then.
RIVALS = [
    ("sc-per-phy 3", "begin", "Aiko.sc", 24, 36),
    ("phy-per-recovery 2", f"{CROUCHED}; Bram pass", "Aiko.sc", 3, 6),
    ("for-per-db 2", "Aiko stance medium; Aiko ram Bram roll=3", "Bram.hp", 27, 24),
    ("striker-move 4", f"{RANGED}; Bram move path=n; Aiko retreat", "Aiko.at", (0, -9), (0, -11)),
    ("initiative-dice 0", "fighter Cato at=3,3; begin roll=4", "Cato.initiative", 14, 10),
    ("split-initiative off", 'Aiko trait "Split Initiative"; begin; Aiko pass; Bram pass', "round", 1, 2),
    ("stance-dice 1d20", "Aiko check REF", "dice", 3, 1),
    ("stance-ties reactor", f"{RUSH} roll=1,10,12", "Bram.posture", "prone", "standing"),
    ("move-sc 3", "Aiko move path=s", "Aiko.sc", 23, 21),
    ("weapon-sc 1", f"{NEAR}; Aiko attack Bram mode=swing roll=14", "Aiko.sc", 22, 23),
    ("feint-is-attack on", f"{NEAR}; Aiko feint Bram roll=9,9", "Aiko.sc", 24, 22),
    ("stance-changes 2", "Aiko stance active; Aiko stance none", "Aiko.stance", "refused", "none"),
    (
        "fast-striker-changes 0",
        "fighter Cato at=3,3 striker=fast Initiative=30; begin; Cato stance none",
        "Cato.stance",
        "none",
        "refused",
    ),
    ("attacked-changes 0", f"Aiko pass; {KICK} roll=12,9; Aiko stance active", "turn", "Bram", "Aiko"),
    ("stance-change maneuver", "Aiko stance active; Aiko move path=s", "Aiko.sc", 24, "refused"),
    ("active-attacks on", f"{NEAR}; Aiko stance active; Aiko attack mode=swing", "Aiko.sc", "refused", 22),
    ("close-attacks off", f"{NEAR}; Aiko stance close; Aiko attack mode=swing", "Aiko.sc", 22, "refused"),
    ("leap-penalty 2", f"Aiko stance active; Aiko leap path=se,nw; {KICK} roll=9,9", "target", 6, 4),
    (
        "leap-still-moving off",
        "Aiko stance active; Aiko leap path=s; Bram stance medium; Bram ram Aiko",
        "Bram.sc",
        "refused",
        17,
    ),
    ("close-leap-sc 2", "Aiko stance close; Aiko leap path=s", "Aiko.sc", 23, 22),
    ("rush-includes-move off", RUSH, "Aiko.sc", 20, 19),
    ("rush-locations off", f"{RUSH} location=arm", "Aiko.sc", 20, "refused"),
    ("rush-knockdown off", f"{RUSH} roll=1,15,5", "Bram.posture", "prone", "standing"),
    ("ram-sc added", "Aiko stance medium; Aiko ram Bram", "Aiko.sc", 21, 19),
    ("ram-stagger 2", "Aiko stance medium; Aiko ram Bram", "target", 7, 4),
    (
        "retreat-line straight",
        f"{RANGED}; Bram move path=n; Aiko retreat path=n,ne",
        "Aiko.sc",
        23,
        "refused",
    ),
    (
        "retreat-untrained none",
        "fighter Cato at=0,8 facing=n Initiative=30; begin; Cato stance light-rest; Aiko pass;"
        "Bram move path=s; Cato retreat",
        "Cato.stance",
        "passive",
        "none",
    ),
    ("ranged-trigger move+lvl", f"gm set Bram.at 0,7; {RANGED}; Bram move path=n", "pending", None, "Aiko"),
    ("ranged-initiative every-phase", f"{RANGED}; Bram pass", "Aiko.initiative", 20, 15),
    (
        "ranged-retreat-ends off",
        f"{RANGED}; Bram move path=n; Aiko retreat",
        "Aiko.stance",
        "passive",
        "ranged",
    ),
    (
        "dash-around on",
        "gm set Bram.at 0,2; terrain wall 0,1; Aiko stance close; Aiko pass; Bram move path=s",
        "Aiko.sc",
        24,
        23,
    ),
    (
        "running-shot-penalty on",
        "Aiko drop broadsword; Aiko hold bow loaded; Aiko stance ranged; Aiko running-shot Bram path=s",
        "target",
        12,
        5,
    ),
    ("upkeep-rounding down", f"{POISED}; Bram pass", "Aiko.sc", 21, 22),
    ("upkeep-step added", f"{POISED}; Bram pass; Aiko move path=s", "Aiko.sc", 20, 19),
    ("precaution-bonus 3", f"{NEAR}; {POISED}; gm trigger Aiko by=Bram", "target", 14, 18),
    ("precaution-restraint 2", FRIEND, "target", 8, 6),
    ("precaution-contest off", f"{POISED}; Bram move path=s,s", "target", 16, None),
    (
        "precaution-sight front",
        f"gm set Aiko.facing n; {POISED}; Bram move path=s,s",
        "Aiko.stance",
        "none",
        "precautionary",
    ),
    ("precaution-moment in-reach", f"{POISED}; Bram move to=0,1 roll=9,9,9", "pending", None, "Bram"),
    (
        "hit-ends-rest off",
        f"Aiko stance light-rest; {KICK} roll=8; Aiko take roll=1",
        "Aiko.stance",
        "none",
        "light-rest",
    ),
    (
        "defense-is-task on",
        f"{TIRED}; Aiko stance light-rest; {KICK} roll=8; Aiko dodge roll=6; Bram end",
        "Aiko.sc",
        3,
        0,
    ),
    ("phy-lowers-recovery on", f"{CROUCHED} pay=phy; Bram pass; Aiko pass; Bram pass", "Aiko.sc", 6, 5),
    ("phy-per-level 6", f"{TIRED}; Aiko stance light-rest; Bram pass", "Aiko.sc", 3, 2),
    ("rest-cap all", f"{TIRED}; Aiko stance heavy-rest; Bram pass", "Aiko.sc", 6, 5),
    ("medium-rest-penalty 2", f"{CROUCHED}; Aiko check Will", "target", 6, 8),
    (
        "heavy-rest-hunger 3",
        "fighter Cato at=3,3 Initiative=30; begin; Cato stance heavy-rest; Aiko pass; Bram pass",
        "Cato.sc-max",
        14,
        11,
    ),
    ("heavy-rest-survival off", "Aiko stance heavy-rest; gm damage Aiko 7 cr", "target", 12, None),
]


@pytest.mark.parametrize(("change", "lines", "path", "ours", "rival"), RIVALS, ids=[row[0] for row in RIVALS])
def test_a_table_can_choose_otherwise(change, lines, path, ours, rival):
    assert outcome(lines, path) == ours
    assert outcome(lines, path, f"set {change}") == rival


def test_every_setting_is_tried_documented_and_logged():
    assert {row[0].split()[0] for row in RIVALS} == set(SETTINGS)
    page = (ROOT / "docs" / "rules.md").read_text("utf-8")
    assert [name for name, each in SETTINGS.items() if f"| `set {name} {each.default}` |" not in page] == []
    # A default that is newer than the first release stays out of the log.
    assert set(SETTINGS) - {"split-initiative"} < set(play(f"{DUEL}; begin").state.settings)


def test_with_stances_off_nothing_of_them_shows():
    rng = random.Random(1)
    fight = play("fighter Aiko; fighter Bram; Aiko skill Athletics 2; Aiko hold axe; begin")
    assert set(fight.state.settings) & {"stances", *SETTINGS} == {"stances"}
    assert {"stance", "rush", "leap", "retreat"}.isdisjoint(verbs(fight.state))
    assert "sc=" not in usage(verbs()["fighter"], fight.state) + usage(verbs()["hold"], fight.state)
    assert not any("stance" in option for option in fight.options())
    assert [fighter.stamina for fighter in summarize(fight.state, GM).fighters] == [None, None]
    with pytest.raises(Invalid):
        fight.get("Aiko.sc")
    with pytest.raises(Refused, match="set stances on"):
        fight.declare("Aiko rush Bram")
    entries = [
        entry for _ in range(60) if (entry := Player(rng, fight).try_line(rng.choice(fight.options())))
    ]
    assert len(entries) > 50
    assert not any(type(event).__module__ == ev.__name__ for entry in entries for event in entry.events)


def test_the_status_table_shows_sc_initiative_and_the_stance(capsys):
    say_status(play(f"{DUEL}; begin; Aiko stance medium"))
    rows = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert "Fighter Side HP FP SC Init State Maneuver" in rows
    assert "> Aiko red 12/12 12/12 24/24 20 standing, in Medium" in rows


def test_options_offer_the_verbs_of_the_stance():
    fight = play(f"{DUEL}; begin; Aiko stance medium")
    assert {"Aiko ram Bram", "Aiko rush Bram with=broadsword mode=swing"} <= set(fight.options())
    play("Aiko pass; Bram stance pending; Bram pass; Aiko ram Bram", fight)
    assert set(fight.options()) == {"Bram retreat", "Bram decline"}


def test_a_sheet_from_a_file_takes_stance_figures():
    fight = play("set stances on")
    fight.declare("fighter Maren from=maren.gcs PHY=16 REF=15", folder=ROOT / "tests" / "sheets")
    fight.declare("begin roll=2")
    assert (fight.get("Maren.sc"), fight.get("Maren.initiative")) == (32, 17)


def test_another_side_sees_the_stance_and_no_numbers():
    fight = play(f"{DUEL}; begin")
    before, entry = fight.state, fight.declare(POISED)
    assert tell(entry, before, View("blue")) == ["Aiko takes the Precautionary stance."]
    assert "2 SC" in " ".join(tell(entry, before, View("red")))
    aiko, bram = summarize(fight.state, View("blue")).fighters
    assert aiko.stamina is None
    assert bram.stamina == StaminaSummary(Points(20, 20), 12, "none")


def test_a_player_cannot_choose_the_bonus():
    with pytest.raises(Refused, match="Only the GM"):
        play(f"{DUEL}; begin").declare(f"{POISED} bonus=4", by="Aiko")


def test_warriors_who_chase_each_other_in_a_ring_dash_once_each():
    fight = play(f"{DUEL}; fighter Cato at=4,0 Initiative=11; Cato skill Athletics 2; Cato trait Warrior")
    play("gm set Bram.at 0,3; begin; Aiko stance close target=Bram; Aiko pass", fight)
    play("Bram stance close target=Cato; Bram pass; Cato stance close target=Aiko", fight)
    entry = fight.declare("Cato move path=se,se")
    assert [event.who for event in entry.events if isinstance(event, ev.Dashed)][:2] == ["Bram", "Aiko"]
    check_reactions_end(entry)


def check_reactions_end(entry):
    """Nobody is set off or Dashes twice in one declaration, so no chain is longer than the roster."""
    unasked = Counter(
        (type(event), event.who)
        for event in entry.events
        if isinstance(event, ev.Dashed | ev.PrecautionSetOff)
    )
    assert max(unasked.values(), default=0) <= 1


def check_ledger(fight):
    """After each event, and not only between declarations."""
    ledger, state = {}, State()
    for event in (event for entry in fight.live() for event in entry.events):
        state = evolve(state, event)
        if isinstance(event, ev.StanceSheetFilled):
            ledger[event.who] = event.sheet.sc
        elif isinstance(event, ev.StaminaSpent | ev.StaminaRecovered):
            assert event.cause and event.rule and event.sc >= 0
            ledger[event.who] += event.sc if isinstance(event, ev.StaminaRecovered) else -event.sc
        elif isinstance(event, ev.InitiativeLost):
            stamina = state.fighters[event.who].stamina
            assert event.cause and stamina.initiative >= stamina.sheet.ref
        for who, sc in ledger.items():
            assert 0 <= state.fighters[who].stamina.sc == sc <= state.fighters[who].stamina.sc_max


class StancePlayer(Player):
    """Leans on the stance verbs, and on the moves that set reactions off."""

    def line_of_play(self):
        rng, state = self.rng, self.state
        if rng.random() < 0.25 or not state.turn:
            return super().line_of_play()
        offered = list(offers.candidates(state))
        own = [command for command in offered if pack_of(type(command))]
        if state.pending:
            return write(rng.choice(own or offered))
        who, fighter = quote(state.turn), state.fighters[state.turn]
        deeds = [command for command in own if not isinstance(command, EnterStance)]
        if fighter.turn.maneuver:
            return write(deeds[0]) if fighter.turn.stances.follow_up and deeds else f"{who} end"
        if not fighter.turn.stances.changes and rng.random() < 0.6:
            return write(rng.choice(own))
        if deeds and rng.random() < 0.7:
            return write(rng.choice(deeds))
        path = ",".join([rng.choice(("n", "ne", "se", "s", "sw", "nw"))] * rng.randint(1, 5))
        return rng.choice((f"{who} move path={path}", f"{who} move path={path}", f"{who} pass"))


def random_table(rng):
    fight = tables.set_up(Fight(), rng, stances=True)
    return play("* skill Athletics 2; * skill Intuition 2; * trait Warrior", fight)


def test_the_ledger_balances_and_reactions_end_over_random_play():
    seen = set()
    for seed in range(16):
        rng = random.Random(seed)
        fight = random_table(rng)
        for entry in StancePlayer(rng, fight).play(150):
            check_reactions_end(entry)
            seen |= set(map(type, entry.events))
        check_ledger(fight)
        for _ in range(100):
            if fight.state.pending:
                fight.declare(next(line for line in fight.options() if line.endswith(("take", "decline"))))
        assert fight.state.pending is None
    assert {ev.StaminaRecovered, ev.StaminaCrossed, ev.InitiativeLost} <= seen
    assert {ev.PrecautionSetOff, ev.RetreatMade, ev.Dashed, ev.Rushed} <= seen
