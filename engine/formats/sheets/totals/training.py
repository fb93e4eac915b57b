"""Skills and techniques, and the skill of an attack whose file names none."""

import re
from collections.abc import Iterable, Mapping

from fightlog.engine.formats.sheets.rows.node import Node
from fightlog.engine.formats.sheets.totals.stated import Attack, Skill, Stated
from fightlog.engine.rules.basics.armory import family
from fightlog.events.words import slug

_BLADES = ("Broadsword", "Shortsword", "Two-Handed Sword", "Rapier", "Saber", "Smallsword")
# Words in a weapon's name, and the skills that they suggest. The first row that fits is used.
_MELEE = {
    r"shield|buckler": ("Shield",),
    r"cloak": ("Cloak",),
    r"force ?(sword|blade)": ("Force Sword",),
    r"main.gauche": ("Main-Gauche", "Knife"),
    r"knife|dagger|stiletto|dirk|kukri": ("Knife", "Main-Gauche"),
    r"rapier": ("Rapier",),
    r"smallsword": ("Smallsword",),
    r"sab(er|re)": ("Saber", "Broadsword"),
    r"short ?sword|baton|cutlass|machete": ("Shortsword", "Smallsword"),
    r"great ?sword": ("Two-Handed Sword",),
    r"sword|katana|scimitar|falchion|blade": _BLADES,
    r"halberd|glaive|pole ?(axe|arm)|naginata": ("Polearm", "Staff", "Two-Handed Sword"),
    r"flail|morningstar|nunchaku": ("Flail", "Two-Handed Flail"),
    r"axe|mace|hatchet|hammer|\bpick|maul|club": ("Axe/Mace", "Two-Handed Axe/Mace", "Broadsword"),
    r"spear|javelin|trident|pike": ("Spear", "Staff"),
    r"staff": ("Staff", "Two-Handed Sword"),
    r"lance": ("Lance",),
    r"whip": ("Whip",),
    r"kusari|chain": ("Kusari",),
    r"tonfa": ("Tonfa",),
    r"jitte|\bsai\b": ("Jitte/Sai",),
    r"knuckle|cestus|blackjack|\bsap\b": ("Brawling", "Karate", "Boxing"),
}
_RANGED = {
    r"crossbow|prodd": ("Crossbow",),
    r"bow\b": ("Bow",),
    r"sling": ("Sling",),
    r"blowpipe": ("Blowpipe",),
    r"laser|blaster": ("Beam Weapons",),
    r"squirt|flamethrower|spray": ("Liquid Projector",),
    r"pistol|revolver|derringer": ("Guns (Pistol)",),
    r"shotgun": ("Guns (Shotgun)",),
    r"rifle|carbine": ("Guns (Rifle)",),
    r"musket": ("Guns (Musket)",),
    r"knife|dagger": ("Thrown Weapon (Knife)",),
    r"axe|mace|hatchet|hammer": ("Thrown Weapon (Axe/Mace)",),
    r"spear|javelin": ("Thrown Weapon (Spear)", "Spear Thrower"),
    r"shuriken": ("Thrown Weapon (Shuriken)",),
    r"grenade(?! launcher)|rock|stone|flask": ("Throwing",),
    r"\d ?mm|\.\d\d|gun": ("Guns",),
}
_UNARMED = {"punch": ("Karate", "Boxing", "Brawling"), "kick": ("Karate", "Brawling")}
_KICK = -2


def without_tech_level(name: str) -> str:
    return re.sub(r"/TL ?[\d^+]*", "", name)


def skill_rows(stated: Stated) -> Node:
    known = {slug(without_tech_level(skill.name)) for skill in stated.skills}
    return Node({"skills": [_row(skill, known, stated.laden_skills) for skill in stated.skills]})


def _row(skill: Skill, known: set[str], laden: bool) -> dict[str, object]:
    name, _, inner = without_tech_level(skill.name).partition(" (")
    inner = inner.removesuffix(")")
    row: dict[str, object] = {"name": name, "specialization": inner, "calc": {"level": float(skill.level)}}
    if not skill.technique:
        return row | {"encumbrance_penalty_multiplier": float(laden)}
    base = inner if slug(inner) in known else without_tech_level(skill.base)
    default = {"type": "skill" if base else "dx", "name": base}
    return row | {"default": default, "specialization": "" if base == inner else inner}


def defaults(written: Iterable[str]) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = []
    for each in written:
        found = re.search(r" ?([+-]) ?(\d{1,2})$", each)
        name = without_tech_level(each[: found.start()] if found else each).strip()
        kind = name.lower() if name.lower() in ("st", "dx", "iq", "ht", "will", "per") else "skill"
        rows.append({"type": kind, "name": name, "modifier": float(found[1] + found[2] if found else 0)})
    return rows


def likely_skill(name: str, attack: Attack, natural: bool, skills: Mapping[str, int]) -> tuple[str, ...]:
    """Of the skills that the name suggests, the one that is known at the level nearest to the attack's."""
    table, words = _RANGED if attack.ranged else _MELEE, f"{name} {attack.mode}".lower()
    less = _KICK if natural and slug(name) == "kick" else 0
    if natural:
        suggested = ("Innate Attack",) if attack.ranged else _UNARMED.get(slug(name), ("Brawling",))
    else:
        suggested = next((found for pattern, found in table.items() if re.search(pattern, words)), ())
    wanted = {slug(each) for each in suggested or (each for row in table.values() for each in row)}
    gaps = {
        skill: abs(level + less - (attack.level or 0))
        for skill, level in skills.items()
        if slug(skill) in wanted or family(skill) in wanted
    }
    two_handed = "†" in attack.st or "‡" in attack.st
    best = min(gaps, key=lambda skill: (gaps[skill], skill.startswith("Two") != two_handed), default="")
    if best and (suggested or not gaps[best]):
        return (f"{best}{less:+}", *[f"DX{less:+}"] * natural)
    return (f"DX{less:+}",) if natural else suggested[:1]
