"""Run by test_packs.py in a process of its own, since nothing unloads a pack."""

import runpy
from pathlib import Path

import pytest
from attrs import frozen
from click.testing import CliRunner

from fightlog import events
from fightlog.engine import Fight, Invalid, Refused, commands
from fightlog.engine.cli import main
from fightlog.engine.commands.base import OnTurn
from fightlog.engine.kernel import paths
from fightlog.engine.kernel.pack import Pack
from fightlog.engine.kernel.stack import REACTIONS
from fightlog.engine.notation import usage, verbs
from fightlog.engine.queries import controls, reference
from fightlog.engine.rules.basics import traits
from fightlog.events.registry import Clash
from fightlog.events.shapes import Event
from fightlog.projections.narration import tell
from fightlog.projections.reports.summary import summarize
from fightlog.projections.visibility.view import GM

DUEL = "seed 1; fighter Aiko hold=axe; fighter Bram ST=12 hold=axe; Bram skill Axe/Mace 14; begin"
ON = f"pack taunts; {DUEL}"


def play(lines, fight=None):
    fight = fight or Fight()
    for line in lines.split("; "):
        fight.declare(line)
    return fight


def all_of_a_plain_fight():
    fight = play(f"{DUEL}; Aiko trait Thick-Skinned; Aiko attack Bram")
    state = fight.state
    stored = [entry.events for entry in fight.entries()]
    helped = (
        [usage(verb, state) for verb in verbs(state).values()],
        controls.pickers(play(DUEL).state, "Aiko"),
    )
    return stored, summarize(state, GM), fight.options(), helped, reference.paths(state)


BEFORE = all_of_a_plain_fight()
FILE = runpy.run_path(str(Path(__file__).with_name("taunts.py")))
TAUNTS, Taunt, Stung = FILE["TAUNTS"], FILE["Taunt"], FILE["Stung"]
RIVAL = Pack("rival", 1, "It wants what others have.", start=None)
LOUDLY = TAUNTS.option(commands.Move, "loudly", picker="Manner")


def test_importing_a_pack_changes_no_fight():
    assert all_of_a_plain_fight() == BEFORE


@pytest.mark.parametrize(
    "line",
    [
        "Aiko taunt Bram",
        "Aiko pass jeer=9",
        "Aiko pass waive=taunts/sting",
        "set taunt-with will",
        "Aiko move yards=1 loudly",
    ],
)
def test_its_words_are_refused_by_name_while_it_is_off(line):
    with pytest.raises(Refused, match="The pack taunts is off"):
        play(f"{DUEL}; {line}")
    play(f"{ON}; {line}")


def test_its_paths_traits_offers_and_settings_come_with_it():
    off, on = play(DUEL), play(ON)
    with pytest.raises(Invalid):
        off.get("Bram.stings")
    assert on.get("Bram.stings") == 0
    assert [traits.is_inert(fight.state, "Thick-Skinned") for fight in (off, on)] == [True, False]
    assert LOUDLY.of(play(ON).declare("Aiko move yards=1 loudly").command) is True
    assert "Manner" in str(controls.pickers(on.state, "Aiko"))
    assert set(on.options()) - set(off.options()) == {"Aiko taunt Bram"}
    assert set(on.state.settings) - set(off.state.settings) == {"taunt-with"}
    with pytest.raises(Refused, match="before `begin`"):
        off.declare("pack taunts")


def test_its_verb_is_parsed_decided_told_folded_stored_reopened_and_undone(tmp_path):
    log = tmp_path / "duel.fightlog"
    with Fight.open(log, create=True) as fight:
        before = play(ON, fight).state
        entry = fight.declare("Aiko taunt Bram jeer=8")
        assert (type(entry.command), entry.command.target) == (Taunt, "Bram")
        assert entry.events[-1] == Stung("Bram", rule="taunts/sting")
        assert tell(entry, before, GM)[-1] == "Bram is stung."
        assert (TAUNTS[before], TAUNTS[fight.state]) == ((), ("Bram",))
        after = fight.state
    shown = CliRunner().invoke(main, ["show", str(log)]).stdout
    assert "Stings" in shown
    assert "standing, seething" in shown
    assert CliRunner().invoke(main, ["verify", str(log)]).exit_code == 0
    with Fight.open(log) as fight:
        assert fight.state == after
        fight.undo()
        assert fight.state == before


@pytest.mark.parametrize(
    ("ruling", "target"),
    [("note stands", 12), ("overrule 7 modifier=-5 reason=noise", 14), ("overrule 7 waive=taunts/sting", 14)],
)
def test_its_modifier_counts_unless_the_taunt_is_overruled(ruling, target):
    fight = play(f"{ON}; Aiko taunt Bram jeer=8; {ruling}; Aiko pass")
    rolled = fight.declare("Bram attack Aiko roll=16").events
    assert [event.target for event in rolled if isinstance(event, events.SuccessRolled)] == [target]


def shape(base, tag, **more):
    return frozen(type("Injured", (base,), {"tag": tag, "__module__": "elsewhere", **more}))


@pytest.mark.parametrize(
    ("claim", "first", "second"),
    [
        (lambda: shape(Event, "injured.1"), "fightlog.events.wounds", "elsewhere"),
        (lambda: shape(OnTurn, "rival/pass.1", syntax="pass"), "fightlog.engine.commands", "the pack rival"),
        (lambda: shape(OnTurn, "rival/rush.1", syntax="rush"), "the pack stances", "the pack rival"),
        (lambda: RIVAL.rule("taunts/sting", "Mine."), "the pack taunts", "the pack rival"),
        (lambda: RIVAL.handles(commands.Pass)(print), "the core", "the pack rival"),
        (lambda: RIVAL.handles(Taunt)(print), "the pack taunts", "the pack rival"),
        (lambda: RIVAL.folds(events.Injured)(print), "the core", "the pack rival"),
        (lambda: RIVAL.story_only(events.StaminaSpent), "the pack stances", "the pack rival"),
        (lambda: RIVAL.tells(Stung)(print), "the pack taunts", "the pack rival"),
        (lambda: RIVAL.option(commands.Move, "loudly"), "the pack taunts", "the pack rival"),
        (lambda: RIVAL.purpose("hit"), "the core", "the pack rival"),
        (lambda: RIVAL.setting("dice", "on", "Mine.", of=FILE["STING"]), "the core", "the pack rival"),
        (lambda: RIVAL.path("sc", paths.FIGHTER["hp"]), "the pack stances", "the pack rival"),
        (lambda: RIVAL.reaction("wait", REACTIONS["dash"]), "the core", "the pack rival"),
    ],
)
def test_a_clash_names_both_owners_and_replaces_nothing(claim, first, second):
    with pytest.raises(Clash, match=f"{first}.* and {second}"):
        claim()
    assert all_of_a_plain_fight() == BEFORE


def test_its_tags_and_rule_ids_must_start_with_its_name():
    with pytest.raises(TypeError, match="rival/boast"):
        RIVAL.rule("boast", "Loudly.")
    with pytest.raises(TypeError, match=r"rival/boasted\.1"):
        RIVAL.story_only(shape(Event, "boasted.1"))
