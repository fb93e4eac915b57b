"""Whatever is typed or opened, only the documented errors come out. FIGHTLOG_LONG=1 makes the long runs."""

import json
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fightlog.engine import Fight, FightlogError, Invalid, LogDamaged, Unreadable, commands
from fightlog.engine.cli import COMMANDS
from fightlog.engine.commands.quoting import quote
from fightlog.engine.formats.export import FORMATS, export
from fightlog.engine.formats.scripts.script import Script
from fightlog.engine.formats.sheets import read_bytes
from fightlog.engine.history.forgery import first_forged
from fightlog.engine.history.verify import verify
from fightlog.engine.kernel.stack import HANDLERS
from fightlog.engine.queries import reference
from fightlog.engine.rules.gm.value_paths import FIGHTER
from fightlog.events.sheet import Character, Sheet
from fightlog.events.store.codec import pack_events
from fightlog.events.store.sqlite import SqliteLog
from fightlog.projections.narration import tell
from fightlog.projections.visibility.view import GM

from support.mishaps import DUEL, LONG, records_of
from support.mutations import (
    CONTROL,
    ESCAPES,
    FIXTURES,
    fixture,
    forged,
    lines_of,
    places,
    resealed,
    spoil_tree,
    spoiled_bytes,
    spoiled_line,
    spoiled_shape,
    stretched,
)
from support.paths import SHEETS
from support.playing import fightlog, played
from support.simulation.tables import SKILLS, STANCE_SKILLS, TRAITS


def check_it_reads_back(fight):
    assert fight.replay() == fight.state
    for entry in fight.entries():
        assert not CONTROL.search(
            " ".join([entry.line, *tell(entry, fight.timeline.state_before(entry), GM)])
        )


def spoil_a_script(rng):
    """Spoiled lines come between the true ones, so they meet the fight in every state."""
    path = rng.choice(FIXTURES)
    script = Script(Fight(), path.parent)
    for line in lines_of(path)[:60]:
        for each in (spoiled_line(rng, line), spoiled_line(rng, line), line):
            with suppress(FightlogError):
                script.feed(each)
            with suppress(FightlogError):
                script.finish()
    script.fight.options()
    check_it_reads_back(script.fight)


def extreme_line(rng, state):
    who, number = rng.choice(list(state.fighters)), rng.choice((-(10**6), -100, -1, 0, 0, 100, 10**6))
    fighter = state.fighters[who]
    setting = rng.choice([each for each in reference.settings() if not each.choices])
    path = rng.choice([name for name, path in FIGHTER.items() if path.kind == "number"])
    return rng.choice(
        (
            f"set {setting.name} {max(-100, min(100, number))}",
            f"{quote(who)} trait {quote(rng.choice((*fighter.traits, *TRAITS)))} {number}",
            f"{quote(who)} skill {quote(rng.choice((*fighter.skills, *SKILLS, *STANCE_SKILLS)))} {number}",
            f"{quote(who)} armor torso {number}",
            f"gm set {quote(f'{who}.{path}')} {number}",
        )
    )


def play_with_extreme_figures(rng):
    """They are legal, so nothing turns them away before the rules meet them."""
    fight = Fight()
    for entry in list(fixture(rng.choice(FIXTURES)).entries())[:60]:
        count = rng.choice((0, 0, 1, 4)) if fight.state.fighters else 0
        for declaration in (*[extreme_line(rng, fight.state) for _ in range(count)], entry.command):
            with suppress(FightlogError):
                fight.declare(declaration, folder=None)
    fight.options()
    check_it_reads_back(fight)


def spoil_typed_commands(rng):
    fight = Fight()
    for entry in list(fixture(rng.choice(FIXTURES)).entries())[:60]:
        for command in (spoiled_shape(rng, entry.command), entry.command):
            with suppress(FightlogError):
                fight.declare(command, folder=None)
    check_it_reads_back(fight)


def spoil_a_sheet(rng):
    file = rng.choice(sorted(path for path in SHEETS.iterdir() if path.suffix != ".gca5"))
    tree = json.loads(file.read_bytes())
    donors = list(places(json.loads(file.read_bytes())))
    for _ in range(rng.choice((1, 3, 10, 30))):
        spoil_tree(rng, tree, donors)
    data = json.dumps(tree).encode(rng.choice(("utf-8", "utf-16")))
    try:
        found = read_bytes(spoiled_bytes(rng, data) if rng.random() < 0.1 else data, file.name)
    except Unreadable:
        return
    fight_with(rng, found)
    with suppress(FightlogError):
        fight_with(rng, stretched(rng, stretched(rng, found, ["arm", "x"]), ["hip", "x"]))


def fight_with(rng, found):
    fight = played("seed sheets", "fighter Bram HP=90 Speed=0")
    if isinstance(found, Character):
        fight.declare(commands.Join("Aiko", character=found))
        gear = [kit.gear for kit in found.kit]
    else:
        fight.declare("fighter Aiko")
        fight.declare(commands.LoadLibrary(library=found))
        gear = found.gear
    for each in rng.sample(gear, min(3, len(gear))):
        name, last = quote(each.name), fight.timeline.head
        for line in (
            *(f"Aiko hold {name}", "begin", f"Aiko attack Bram with={name}"),
            *(f"Aiko attack Bram with={name} mode={quote(mode.name)} hit=6" for mode in each.modes),
            *(f"Aiko throw {name} Bram range=3 hit=6", "Aiko shoot Bram range=3 hit=6", "Bram take"),
            *("Bram attack Aiko with=punch hit=7", "Aiko parry", "Aiko dodge", f"undo to={last}"),
        ):
            with suppress(FightlogError):
                fight.declare(line, folder=None)
    check_it_reads_back(fight)


def every_use_of(log, entry, who, line):
    return [
        *(("show", log), ("replay", log, "--all"), ("audit", log), ("verify", log), ("branches", log)),
        *(("why", log, entry), ("why", log, f"{who}.hp"), ("diff", log, 1, entry), ("odds", log, line)),
        *(("export", log, "--as", name) for name, format in FORMATS.items() if format.render),
        ("recover", log, "-o", f"{log}.saved"),
        *(("do", log, line), ("do", log, "undo"), ("do", log, f"overrule {entry} modifier=1")),
        ("play", log),
    ]


def check_command(*args, **options):
    result = fightlog(*args, code=None, **options)
    assert result.exit_code in (0, 1, 2) and "has a bug" not in result.output, (args, result.output)
    assert not CONTROL.search((result.stdout_bytes + result.stderr_bytes).decode().replace("\r\n", "\n")), (
        args
    )
    return result


def use_a_log(rng, log, source):
    entry = rng.randint(1, source.last)
    line, who = source.entry(entry).line, rng.choice([*source.state.fighters, "Aiko"])
    with suppress(FightlogError):
        verify(log)
    with suppress(FightlogError):
        sequel = played("fighter Foe Speed=0", *["set stances on"] * rng.randrange(2))
        sequel.declare(f"fighter {quote(who)} from={log.name}", folder=log.parent)
        sequel.declare("begin")
        sequel.declare(rng.choice(sequel.options() or ["begin"]))
        check_it_reads_back(sequel)
    with suppress(FightlogError), Fight.open(log) as fight:
        with suppress(FightlogError):
            export(fight, rng.choice(list(FORMATS)))
        with suppress(FightlogError):
            fight.get(f"{who}.dodge")
        line = str(rng.choice(fight.options() or [line]))
        fight.declare(line)
    uses = every_use_of(log, entry, who, line)
    for use in rng.sample(uses, 6):
        as_json = ["--json"] * (use[0] not in ("export", "play") and rng.random() < 0.3)
        check_command(*use, *as_json, input=f"show\nwhy {entry}\n{line}\n")


def forge_a_log(rng):
    source = fixture(rng.choice(FIXTURES))
    with tempfile.TemporaryDirectory() as folder:
        entries = list(source.entries())[: rng.choice((80, rng.randint(1, source.last)))]
        SqliteLog.create(Path(folder, "log"), forged(rng, entries))
        use_a_log(rng, Path(folder, "log"), source)


def spoil_the_bytes_of_a_log(rng):
    source = fixture(rng.choice(FIXTURES))
    with tempfile.TemporaryDirectory() as folder:
        source.save_as(log := Path(folder, "log"))
        log.write_bytes(spoiled_bytes(rng, log.read_bytes()))
        with suppress(FightlogError), Fight.open(log, read_only=True) as fight:
            assert records_of(fight) == records_of(source)
        use_a_log(rng, log, source)


TRIALS = {
    spoil_a_script: (12, 5000),
    play_with_extreme_figures: (12, 5000),
    spoil_typed_commands: (12, 5000),
    spoil_a_sheet: (20, 5000),
    forge_a_log: (25, 10_000),
    spoil_the_bytes_of_a_log: (10, 3000),
}


@pytest.mark.parametrize("trial", TRIALS)
def test_only_documented_errors_come_out(trial):
    @settings(max_examples=TRIALS[trial][LONG])
    @given(st.integers(0, 2**32))
    def run(seed):
        trial(Random(seed))

    run()


@pytest.fixture(scope="module")
def moments():
    return [played(*DUEL[:count]) for count in (0, 5, 6, 7)]


@settings(max_examples=50_000 if LONG else 100)
@given(st.sampled_from(("", "Aiko ", "Bram dodge ", "fighter ", "gm set ", "overrule 7 instead=")), st.text())
def test_any_text_is_declared_or_turned_down_with_nothing_kept(moments, start, text):
    for fight in moments:
        last = fight.last
        try:
            entry = fight.declare(start + text, folder=None)
        except FightlogError:
            assert fight.last == last
        else:
            assert not CONTROL.search(entry.line)
            if entry.parent is not None:
                fight.undo()


@pytest.mark.parametrize(
    "declaration",
    [
        *(None, 7, b"begin", commands.Begin, commands.Pass(10**5000), commands.Pass("Aiko", called=(3,))),
        *(
            commands.Join("Cato", character="Aiko"),
            commands.Join("Cato", character=Character("", Sheet(hp=0))),
        ),
        commands.Join("Cato", character=Character("", Sheet(speed=float("nan")))),
        commands.Join("Cato", character=Character("", Sheet(), left_out=(ESCAPES,))),
        commands.Join("Cato", character=Character("", Sheet(), stated=("luck",))),
    ],
    ids=lambda declaration: type(declaration).__name__,
)
def test_a_command_made_wrongly_by_hand_is_invalid(declaration):
    with pytest.raises(Invalid):
        played(*DUEL[:3]).declare(declaration)


def test_a_trait_below_level_0_takes_no_attack_away():
    fight = played(*DUEL[:6], 'Aiko trait "Extra Attack" -1', DUEL[6])
    assert fight.state.pending == "Bram"


def test_a_forged_entry_that_trips_the_engine_is_named(tmp_path):
    records = records_of(played(*DUEL[:6]))
    records[5] = records[5]._replace(events=records[5].events.replace(b"Bram", b"Cato", 1))
    SqliteLog.create(log := tmp_path / "forged", resealed(records))
    with Fight.open(log) as fight, pytest.raises(LogDamaged) as damage:
        fight.declare("Aiko pass")
    assert damage.value.entry == 6
    assert "entry #6" in check_command("do", log, "Aiko pass").output


@pytest.mark.filterwarnings("ignore::fightlog.engine.PackWarning")
@pytest.mark.parametrize(("damage", "blamed"), [(b"zz", 1), (b"1d", None)])
def test_a_missing_pack_hides_no_forgery_before_it_and_is_not_one(damage, blamed, tmp_path):
    first, *rest = records_of(played("condition rust damage=1d", "pack spells", "fighter A", "undo"))
    rest[0] = rest[0]._replace(events=rest[0].events.replace(b"spells", b"spills"))
    first = first._replace(command=first.command.replace(b"1d", damage))
    SqliteLog.create(log := tmp_path / "forged", resealed([first, *rest]))
    found = verify(log).damage
    with Fight.open(log) as fight:
        assert (found and found.entry, first_forged(fight.timeline)) == (blamed, blamed)


@pytest.mark.filterwarnings("ignore::fightlog.engine.PackWarning")
def test_a_forgery_that_only_a_missing_pack_could_prove_is_not_called_a_bug(tmp_path):
    first, *rest = records_of(played("pack spells", *DUEL[:6]))
    first = first._replace(events=first.events.replace(b"spells", b"spills"))
    rest[5] = rest[5]._replace(events=rest[5].events.replace(b"Bram", b"Cato", 1))
    SqliteLog.create(log := tmp_path / "forged", resealed([first, *rest]))
    assert "neither followed nor checked" in check_command("export", log, "--as", "html").output


def test_a_bug_of_our_own_is_not_blamed_on_an_honest_log(tmp_path, monkeypatch):
    played(*DUEL).save_as(log := tmp_path / "honest")
    monkeypatch.setitem(HANDLERS, commands.Move, lambda *_: 1 / 0)
    assert fightlog("do", log, "Aiko move", code=None).exit_code == 70


def test_no_fixture_looks_forged():
    for path in FIXTURES[:: 1 if LONG else 20]:
        assert first_forged(fixture(path).timeline) is None, path


def test_nothing_is_appended_after_an_entry_that_does_not_follow(tmp_path):
    honest = played(*DUEL[:6])
    honest.save_as(path := tmp_path / "log")
    undo = honest.undo()
    events = pack_events([type(undo.events[0])((6,), 99)])
    with Fight.open(path) as fight:
        other = SqliteLog(path)
        other.append([undo.record._replace(events=events).sealed(honest.entry(6).record.hash)])
        other.close()
        for attempt in (fight.refresh, fight.refresh, lambda: fight.declare("mark on")):
            with pytest.raises(LogDamaged, match="entry #7"):
                attempt()


def with_escapes(packed):
    tree = msgpack.unpackb(packed)
    for holder, key in places(tree):
        if holder[key] in ("Aiko", "later", "red", "because") or key == "label":
            holder[key] += ESCAPES
    return msgpack.packb(tree)


def test_control_characters_in_a_log_never_reach_the_terminal(tmp_path):
    fight = played(*DUEL, "dispute 11 by=Aiko reason=because", "branch later")
    records = [
        each._replace(
            author=ESCAPES, line=ESCAPES, command=with_escapes(each.command), events=with_escapes(each.events)
        )
        for each in records_of(fight)
    ]
    SqliteLog.create(log := tmp_path / "log", resealed(records))
    assert "\N{REPLACEMENT CHARACTER}[2J" in fightlog("replay", log, code=None).output
    for use in every_use_of(log, 11, "Bram", "Bram attack"):
        check_command(*use, input="show\nwhy 11\nBram pass\n", color=True)


def test_control_characters_in_arguments_and_files_never_reach_the_terminal(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    played(*DUEL).save_as("log")
    sheet = (SHEETS / "maren.gcs").read_text("utf-8").replace('"name": "', f'"name": "{ESCAPES}')
    Path("sheet.gcs").write_text(sheet, "utf-8")
    Path("script.fight").write_text(f"fighter Maren from=sheet.gcs\nMaren {ESCAPES}\n", "utf-8")
    uses = [("sheet", "sheet.gcs"), ("run", "script.fight"), ("test", "."), (ESCAPES,), (f"--{ESCAPES}",)]
    for name in COMMANDS.keys() - {"serve", "demo"}:
        uses += [(name, ESCAPES), (name, "log", ESCAPES), (name, "log", f"--{ESCAPES}")]
    for use in uses:
        check_command(*use, input=f"{ESCAPES}\n", color=True)
