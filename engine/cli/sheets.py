"""`sheet`: what is read from a character or equipment file, and what is not."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import click
from attrs import asdict

from fightlog.engine.cli.console import Toned, say, say_json, say_table
from fightlog.engine.cli.manual import say_wrapped
from fightlog.engine.cli.parameters import FILE, json_option
from fightlog.engine.commands.figures import write_parry, write_reach
from fightlog.engine.formats.sheets import read_file
from fightlog.engine.queries import reference
from fightlog.events.copying import but
from fightlog.events.gear import Effects, Gear, Mode, Ranged
from fightlog.events.sheet import Character, Kit, Library, Sheet
from fightlog.projections.narration.left_out import ranked, trait_label
from fightlog.projections.narration.sentences import counted


@click.command()
@click.argument("file", type=FILE)
@json_option
def sheet(file: Path, as_json: bool) -> None:
    """What is read from a GCS, Foundry or GCA 5 character, or a GCS equipment file."""
    found = read_file(file)
    if isinstance(found, Character):
        found = but(found, left_out=reference.left_out(found))
    if as_json and isinstance(found, Character):
        jumps = {kind: {"full": full, "halved": full // 2} for kind, full in reference.jumps(found).items()}
        inert = reference.inert_traits(found)
        found = but(found, left_out=(*found.cautions, *found.left_out))
        say_json({"kind": "character", **asdict(found), "jump_inches": jumps, "inert_traits": inert})
    elif as_json:
        say_json({"kind": "library", **asdict(found)})
    else:
        if isinstance(found, Character):
            _say_character(found)
        else:
            say(
                Toned(
                    f"An equipment library, with {counted(len(found.gear), 'item')} of use in a fight",
                    "strong",
                )
            )
            _say_kit([Kit(gear) for gear in found.gear])
        _say_heading("Left out")
        for sentence in _left_out(found) or ["Nothing."]:
            say_wrapped(sentence, "  ")


def _left_out(found: Character | Library) -> list[str]:
    if isinstance(found, Library):
        return list(found.left_out)
    inert = {name: trait_label(name, found.traits[name]) for name in reference.inert_traits(found)}
    return list(ranked(found, found.left_out, inert))


def _say_character(character: Character) -> None:
    say(Toned(character.name, "strong"))
    _say_attributes(character)
    _say_heading("Jumps, in full and halved for combat")
    jumps = reference.jumps(character).items()
    say_table([(kind, _length(inches), _length(inches // 2)) for kind, inches in jumps], "  ")
    skills, bases = character.skills.items(), character.techniques
    _say_list("Skills", (f"{name} {level}" for name, level in skills if name not in bases))
    _say_list(
        "Techniques",
        (
            f"{name} {level}" + f" ({bases[name]})" * bool(bases[name])
            for name, level in skills
            if name in bases
        ),
    )
    inert = reference.inert_traits(character)
    traits = {name: trait_label(name, level) for name, level in character.traits.items()}
    _say_list("Traits", (text for name, text in traits.items() if name not in inert))
    _say_list(
        "Armor",
        (
            " ".join((a.location, str(a.dr), *a.qualities)) + (f" against {a.against}" if a.against else "")
            for a in character.armor
        ),
    )
    _say_kit(character.kit)
    for pack, kind in dict.fromkeys((row.pack, row.kind) for row in character.rows):
        _say_heading(f"{kind.capitalize()}s, with `pack {pack}`")
        for row in character.rows:
            if (row.pack, row.kind) == (pack, kind):
                fields = ", ".join(f"{key} {text}" for key, text in row.fields.items())
                say_wrapped(f"{row.name} {row.level}" + f": {fields}" * bool(fields), "  ")


def _say_attributes(character: Character) -> None:
    sheet = character.sheet
    hp = f"{sheet.hp - character.hp_lost}/{sheet.hp}" if character.hp_lost else sheet.hp
    fp = f"{sheet.fp - character.fp_lost}/{sheet.fp}" if character.fp_lost else sheet.fp
    say(f"  ST {sheet.st}  DX {sheet.dx}  IQ {sheet.iq}  HT {sheet.ht}  Will {sheet.will}  Per {sheet.per}")
    say(f"  HP {hp}  FP {fp}  Basic Speed {sheet.speed:g}  Basic Move {sheet.move}")
    say_wrapped(", ".join(_extras(sheet)), "  ")


def _extras(sheet: Sheet) -> list[str]:
    bonuses = {
        "SM": sheet.sm,
        "Dodge": sheet.dodge_bonus,
        "Parry": sheet.parry_bonus,
        "Block": sheet.block_bonus,
    }
    extras = [
        f"body {sheet.body}" if sheet.body else "",
        f"{sheet.legs} legs" if sheet.legs else "",
        f"DR {sheet.dr}" if sheet.dr else "",
        *(f"{name} {bonus:+}" for name, bonus in bonuses.items() if bonus),
        f"thrust {sheet.thrust.roll}" if sheet.thrust else "",
        f"swing {sheet.swing.roll}" if sheet.swing else "",
        f"Basic Lift {sheet.lift:g} lb" if sheet.lift is not None else "",
        f"other load {sheet.load:g} lb" if sheet.load else "",
        "left-handed" if sheet.left_handed else "",
    ]
    return [extra for extra in extras if extra]


def _say_kit(kit: Sequence[Kit]) -> None:
    if kit:
        _say_heading("Weapons and shields")
    for each in kit:
        count = f" x{each.count}" if each.count != 1 else ""
        say("  ", each.gear.name, count, Toned(f" ({', '.join(_gear_notes(each.gear))})", "faint"))
        rows = [
            (m.name, m.skill, str(m.saved or m.damage), ", ".join(_mode_notes(m))) for m in each.gear.modes
        ]
        say_table(rows, "      ")


def _gear_notes(gear: Gear) -> list[str]:
    notes = ["natural" if gear.natural else f"{gear.weight:g} lb"]
    if gear.db:
        notes.append(f"DB {gear.db}")
    if gear.quality != "good":
        notes.append(gear.quality)
    return notes


def _mode_notes(mode: Mode) -> list[str]:
    if mode.ranged:
        notes = _ranged_notes(mode.ranged)
    else:
        notes = [f"reach {write_reach(mode.reach)}{'*' * mode.awkward}", f"parry {write_parry(mode)}"]
    if mode.spread:
        notes.append(str(mode.spread))
    if mode.st or mode.mark:
        notes.append(f"ST {mode.st}{mode.mark}")
    if mode.bonus:
        notes.append(f"{mode.bonus:+} to skill")
    if mode.parry_bonus:
        notes.append(f"{mode.parry_bonus:+} to Parry")
    return notes + (_effect_notes(mode.effects) if mode.effects else [])


def _effect_notes(effects: Effects) -> list[str]:
    notes = {
        "resisted by": effects.resistance,
        "follow-up": effects.follow_up,
        "affliction" if effects.harmless else "linked": effects.linked,
        "double" if effects.knockback else "no": effects.knockback != 1 and "knockback",
    }
    return [f"{name} {what}" for name, what in notes.items() if what]


def _ranged_notes(ranged: Ranged) -> list[str]:
    times = "x" if ranged.by_st else ""
    ranges = "/".join(f"{times}{yards:g}" for yards in (ranged.half, ranged.far) if yards)
    notes = [f"acc {ranged.acc}", f"range {ranges or 0}"]
    if not ranged.thrown:
        notes += [f"rof {ranged.rof}" + f"x{ranged.pellets}" * (ranged.pellets > 1), f"shots {ranged.shots}"]
    notes += [f"rated ST {ranged.rated_st}"] * bool(ranged.rated_st)
    notes += [f"min range {ranged.min_range}"] * bool(ranged.min_range)
    return notes


def _length(inches: int) -> str:
    feet, rest = divmod(inches, 12)
    return f"{feet} ft {rest} in" if feet and rest else f"{feet} ft" if feet else f"{rest} in"


def _say_list(title: str, items: Iterable[str]) -> None:
    if text := ", ".join(items):
        _say_heading(title)
        say_wrapped(text, "  ")


def _say_heading(title: str) -> None:
    say(Toned(title, "strong"))
