"""GCA's traits, which are also its attributes, skills, spells and equipment."""

import re
from collections.abc import Iterator

from fightlog.engine.formats.sheets.rows.node import Node
from fightlog.engine.formats.sheets.totals.stated import Attack, Entry, Modifier, Skill, Spell, integer

_COMMAS = re.compile(r",(?![^(]*\))")
_CONTROL = re.compile(r"(\d{1,2}) or less")
_MOST_MODES = 100


def full_name(trait: Node) -> str:
    return trait.text("name") + f" ({trait.text('nameext')})" * bool(trait.text("nameext"))


def read_entry(trait: Node, *tags: str, natural: bool = True) -> Entry:
    """A level with a name, such as Regeneration's Fast, is a choice and no count."""
    level, grade = integer(trait.text("level")) or 0, _level_name(trait, trait["calcs"])
    counted = "/" in trait["calcs"].text("cost") or level > 1
    chosen = bool(grade) and not grade.isdecimal()
    modifiers = [_modifier(each) for each in trait["modifiers"].rows("modifier")]
    controls = [found for each in modifiers if (found := _CONTROL.fullmatch(each.name))]
    modifiers = [each for each in modifiers if not _CONTROL.fullmatch(each.name)]
    return Entry(
        full_name(trait),
        tuple(read_attacks(trait, natural)),
        levels=level if counted and not chosen else 0,
        notes=trait["ref"].text("usernotes"),
        modifiers=(*modifiers, *[Modifier(grade)] * chosen),
        tags=(*tags, *(each.strip(" _") for each in trait.text("cat").split(","))),
        control=int(controls[0][1]) if controls else 0,
    )


def _level_name(row: Node, holder: Node) -> str:
    names = re.findall(r"''(.*?)''|([^, ][^,]*)", holder.text("levelnames"))
    level = integer(row.text("level")) or 0
    name = "".join(names[level - 1]) if 0 < level <= len(names) else ""
    return "" if holder.text("levelnames").startswith("#") else name


def _modifier(row: Node) -> Modifier:
    name = row.text("shortname") or full_name(row).removeprefix("Damage Modifier: ")
    return Modifier(name, integer(row.text("level")) or 0, _level_name(row, row))


def read_skill(trait: Node) -> Skill:
    base = re.search(r"SK:([^:]+?)(::|''|$)", trait["ref"].text("default"))
    technique = trait.text("type").lower().startswith("tech")
    return Skill(full_name(trait), integer(trait.text("level")) or 0, technique, base[1] if base else "")


def read_spell(trait: Node) -> Spell:
    """Its class may hold the resistance, as in `Regular/R-HT`, and its cost the upkeep, as in `4/2`."""
    ref = trait["ref"]
    kind, _, resisted_by = ref.text("class").partition("R-")
    both = re.fullmatch(r"(.+)/ ?(\d[^/#]*|[HS]|half|same)#?", ref.text("castingcost"), re.IGNORECASE)
    cost, maintain = both.groups() if both else (ref.text("castingcost"), "")
    return Spell(
        trait.text("name"),
        integer(trait.text("level")) or 0,
        kind=kind.strip("/;, "),
        cost=cost,
        maintain={"H": "Half", "S": "Same"}.get(maintain, maintain),
        time=ref.text("time"),
        duration=ref.text("duration"),
        resisted_by=resisted_by,
        attack=next(read_attacks(trait, natural=False), None),
    )


def modes_of(trait: Node) -> list[Node]:
    return trait["attackmodes"].rows("attackmode") or _older_modes(trait["weaponmodesdata"])


def read_attacks(trait: Node, natural: bool) -> Iterator[Attack]:
    for mode in modes_of(trait):
        dice, type = mode.text("chardamage"), mode.text("chardamtype")
        # Arm ST and the like show their thrust and swing as if they were attacks.
        if dice not in ("", "0d") and type not in ("thr", "sw"):
            yield _attack(mode, dice, type, natural)


def _attack(mode: Node, dice: str, type: str, natural: bool) -> Attack:
    def figure(key: str) -> str:
        return mode.text(f"char{key}") or mode.text(key)

    divisor = figure("armordivisor").strip("()").replace("!", "∞")
    dice += f"({divisor})" * (divisor not in ("", "1"))
    damage = f"{dice} {type}"
    # A weapon that is used by default is still a weapon of its own skill.
    used = mode.text("charskillused")
    skills = used if natural else mode.text("skillused") or used
    ranged = figure("rangemax") not in ("", "-", "0")
    return Attack(
        "" if mode.text("name").startswith("[") else mode.text("name"),
        integer(mode.text("charskillscore")) or None,
        f"{damage[1:]}/point" if damage.startswith("~") else damage,
        formula=mode.text("damage"),
        skills=tuple(re.sub(r"''|\b(SK|ST):", "", each).strip() for each in _COMMAS.split(skills) if each),
        st=figure("minst"),
        notes=mode.text("itemnotes").strip("{}"),
        reach=figure("reach"),
        parry=mode.text("charparryscore"),
        parry_modifier=figure("parry"),
        block=mode.text("charblockscore"),
        ranged=ranged,
        acc=figure("acc"),
        range="/".join(each for each in map(figure, ("rangehalfdam", "rangemax")) if each.strip("-")),
        rof=figure("rof"),
        shots=figure("shots"),
        rcl=figure("rcl"),
        bulk=figure("bulk"),
    )


def _older_modes(data: Node) -> list[Node]:
    """Each field has the values of every mode, with bars between. A single value serves them all."""
    fields = {"name" if key == "mode" else key: data.text(key).split("|") for key in list(data)[:_MOST_MODES]}
    count = min(max(len(fields.get(key, ())) for key in ("name", "chardamage")), _MOST_MODES)
    return [
        Node({key: each[0] if len(each) == 1 else "".join(each[n : n + 1]) for key, each in fields.items()})
        for n in range(count)
    ]
