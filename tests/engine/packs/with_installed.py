"""Packs found by entry point. Run by test_packs.py in a process of its own, since nothing unloads one."""

import sys
from fractions import Fraction

import pytest
from click.testing import CliRunner

from fightlog.engine import Fight, Invalid, PackError, PackWarning, Refused
from fightlog.engine.cli import main
from fightlog.engine.queries.controls import controls
from fightlog.engine.queries.odds import odds
from fightlog.engine.queries.shortcuts.completion import complete
from fightlog.engine.queries.shortcuts.shorthand import expand
from fightlog.events import SuccessRolled
from fightlog.events.packs import installed
from fightlog.projections.narration import tell
from fightlog.projections.visibility.view import GM, View

from support.installing import example, install, renamed
from support.playing import played

DUEL = ("seed 1", "fighter Aiko side=red", "fighter Bram side=blue", "begin")
PUNCH = "Bram attack Aiko with=punch hit=12"


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    install(tmp_path, "taunts", example("python"))
    install(tmp_path, "unused", "raise SystemExit")
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path


def cli(*arguments, lines=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=lines).output


def to_hit(fight):
    return next(event for event in fight.declare(PUNCH).events if isinstance(event, SuccessRolled))


def test_a_pack_is_loaded_only_when_named():
    assert "taunts" in [each.text.strip() for each in complete(played(*DUEL[:2]), "pack ")]
    assert "an installed pack: taunts, unused." in cli("rules")
    played(*DUEL, "Aiko pass")
    assert "pack_taunts" not in sys.modules
    assert played("pack taunts").state.packs == {"taunts": 1}
    assert "pack_unused" not in sys.modules


def test_a_missing_pack_gets_the_nearest_spelling():
    with pytest.raises(Invalid, match=r'no installed pack "tuants".*"taunts"'):
        played("pack tuants")
    with pytest.raises(Invalid, match="pack taunts"):
        played("set taunts on")


def test_its_verb_has_help_completion_short_forms_odds_and_controls(site):
    fight = played("pack taunts", *DUEL)
    assert "Mock a foe." in cli("play", site / "log", lines="pack taunts\nhelp taunt\n")
    assert "needs `pack taunts`" in cli("play", site / "other", lines="help taunt\n")
    assert [each.text.strip() for each in complete(fight, "Aiko tau")] == ["taunt"]
    assert expand(fight, "tau br") == "Aiko taunt Bram"
    assert odds(fight, "Aiko taunt Bram", None).roll.success == Fraction(1, 2)
    (control,) = (each for each in controls(fight.state, "Aiko") if each.title == "Taunt")
    assert (control.line, control.target, control.chance) == ("Aiko taunt Bram", 10, 0.5)
    fight.declare(control.line, by="Aiko")
    with pytest.raises(Refused, match="maneuver"):
        fight.declare("Aiko evaluate Bram")


def test_its_events_are_hidden_from_another_side():
    fight = played("pack taunts", *DUEL)
    before, entry = fight.state, fight.declare("Aiko taunt Bram jeer=8")
    told = [" ".join(tell(entry, before, view)) for view in (GM, View("blue"), View("red"))]
    assert ["Bram is stung." in each for each in told] == [True, True, False]
    assert ["against 10" in each for each in told] == [True, False, True]


@pytest.mark.parametrize(
    ("lines", "target"),
    [
        ((), 8),
        (("undo", "Aiko pass"), 10),
        (("overrule 6 modifier=-5 reason=noise",), 10),
        (("house taunts/sting penalty=4",), 6),
        (("house taunts/sting off",), 10),
    ],
)
def test_it_is_undone_overruled_and_house_ruled(lines, target):
    assert to_hit(played("pack taunts", *DUEL, "Aiko taunt Bram jeer=8", *lines)).target == target


@pytest.mark.parametrize("word", ["taunts", "taunts/sting"])
def test_the_index_has_its_rules(word):
    assert "Each sting is -2 to hit." in cli("rules", word)


@pytest.mark.parametrize("order", [("zing", "taunts"), ("taunts", "zing")])
def test_hooks_run_in_the_order_that_the_packs_were_named(site, order):
    install(site, "zing", renamed("zing"))
    turns = ("Aiko taunt Bram jeer=8", "Bram pass", "Aiko zing Bram roll=8")
    fight = played(*(f"pack {name}" for name in order), *DUEL, *turns)
    assert [each.rule for each in to_hit(fight).modifiers] == [f"{name}/sting" for name in order]


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("raising", "@PACK.tells", "1 / 0\n@PACK.tells", r"ZeroDivisionError.*pack_raising.py, line \d+"),
        ("exiting", "@PACK.tells", "raise SystemExit\n@PACK.tells", "SystemExit"),
        ("rival", '"rival TARGET"', '"pass TARGET"', "verb pass is claimed by both .* and the pack rival"),
        ("bare", '"bare/stung.1"', '"stung.1"', "bare/stung.1"),
        ("idle", "@PACK.handles(Taunt)", "", "Nothing `handles` its verb idle"),
        ("unfolded", "@PACK.folds(Stung)", "", "Stung needs `folds`"),
        ("dice", "", "", "claimed by both a setting of the core and the pack dice"),
    ],
)
def test_a_pack_that_cannot_load_is_named_and_harms_no_other_fight(site, name, old, new, said):
    install(site, name, renamed(name).replace(old, new))
    fight, rules = Fight(), cli("rules", "--markdown")
    for _ in range(2):
        with pytest.raises(Invalid, match=f"The pack {name} cannot be loaded.*{said}"):
            fight.declare(f"pack {name}")
    assert (fight.last, cli("rules", "--markdown")) == (0, rules)
    with pytest.raises(Invalid, match="no verb"):
        played(*DUEL, f"Aiko {name} Bram")


def test_two_packs_of_one_name_clash(site):
    install(site, "twin", renamed("twin"), "first_twin")
    install(site, "twin", renamed("twin"), "second_twin")
    with pytest.raises(Invalid, match="both first_twin and second_twin"):
        played("pack twin")


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("handler", "    wits =", "    wits = 1 / 0,", "failed in handler: ZeroDivisionError"),
        ("fold", "(*stung, event.who)", "1 / 0", "failed in remember: ZeroDivisionError"),
        ("teller", "{event.who} is", "{1 / 0} is", "failed in tell: ZeroDivisionError"),
        ("mute", 'f"{event.who} is stung."', "3", "failed in tell: TypeError"),
        ("hook", "@PACK.tells", "PACK.after(Stung)(lambda r, event: 1 / 0)\n@PACK.tells", "failed in"),
        (
            "display",
            "@PACK.tells",
            "PACK.shows(lambda s, f: (1 / 0 for _ in PACK[s]))\n@PACK.tells",
            "failed",
        ),
        ("untyped", "Stung(command.target,", "Stung(3,", "cannot store Stung"),
    ],
)
def test_a_pack_that_raises_is_named_and_nothing_is_appended(site, name, old, new, said):
    install(site, name, renamed(name).replace(old, new))
    fight = played(f"pack {name}", *DUEL)
    before = fight.last, fight.state
    with pytest.raises(PackError, match=f"^The pack {name} {said}"):
        fight.declare(f"Aiko {name} Bram roll=8")
    assert (fight.last, fight.replay()) == before
    fight.declare("Aiko pass")


def test_another_version_is_said_and_play_goes_on(site, monkeypatch):
    log = site / "log"
    played("pack taunts", *DUEL).save_as(log)
    monkeypatch.setitem(installed.VERSIONS, "taunts", 2)
    said = "version 1 of the pack taunts, and 2 is installed"
    assert [said in cli(command, log) for command in ("show", "replay", "verify")] == [True] * 3
    with pytest.warns(PackWarning, match=said), Fight.open(log) as fight:
        fight.declare("Aiko taunt Bram")


def test_a_modifier_that_raises_is_named_in_odds_and_in_play(site):
    install(site, "wild", renamed("wild").replace("yield STING(", "yield 1 / 0 + STING("))
    fight = played("pack wild", *DUEL, "Aiko pass")
    for attempt in (lambda: odds(fight, PUNCH, None), lambda: fight.declare(PUNCH)):
        with pytest.raises(PackError, match="The pack wild failed in swing_wildly"):
            attempt()
    assert fight.last == 6
