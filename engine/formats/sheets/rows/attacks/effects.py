"""What a mode's hits carry, from its notes, its damage type and the modifiers of its trait."""

import re

from fightlog.engine.commands.effects import RESISTED, ROLL, effect_at_start
from fightlog.engine.commands.figures import read_resistance
from fightlog.engine.formats.sheets.rows.node import Node
from fightlog.events.copying import but
from fightlog.events.gear import CarriedEffect, Effects

KNOCKBACK = {"dkb": 2, "nkb": 0}

_HEADING = re.compile(r"\b(?:(?P<follow_up>follow[- ]?up)|(?P<linked>linked))\b ?:? ?", re.IGNORECASE)
_AFFLICTION = re.compile(rf"({ROLL}) ?(?:\((\d{{0,3}}\.?\d{{1,3}})\))? ?aff\.?", re.IGNORECASE)
# Most notes are page numbers and remarks. These words mark one that may change what a hit does.
_MATTERS = re.compile(
    r"follow[- ]?up|linked|poison|venom|resist|\b(HT|Will)\b[ +-]*(\d|roll)|\b\d+d\b|stun|paraly|afflict|"
    r"victim|cyclic|side effect|symptom|onset|\b(target|foe|opponent)s?\b|on fire|ignit|blind|bleed|sleep|"
    r"diseas|drain|nause",
    re.IGNORECASE,
)
_MODIFIERS = re.compile(r"cyclic|resistible|side effect|symptom|onset", re.IGNORECASE)
# The modifiers that are read, or that are wholly in the figures of the attack.
_PLAYED = re.compile(
    r"follow[- ]?up|linked|cone|area effect|explosi|fragmentation|(double|no) knockback|armor divisor|melee|"
    r"long\b|ranged|rapid fire|(in)?accurate|(increased|decreased|reduced) (damage|range|1/2d)|cannot parry|"
    r"costs fatigue$",
    re.IGNORECASE,
)
_PAGES = re.compile(r"(see )?(pp?\. ?)?([a-z]{1,5} ?\d)?[\d,. -]*", re.IGNORECASE)


def idle_modifiers(owner: Node) -> list[str]:
    names = (each.name() for each in owner.enabled("modifiers"))
    return [name for name in names if name and not (_PLAYED.match(name) or _MODIFIERS.match(name))]


def remark_on(weapon: Node) -> str:
    """A note that is neither read nor shown on a hit."""
    unread = _read_note(Effects(), weapon.text("usage_notes"))[1]
    return (
        ""
        if _MATTERS.search(unread) or re.search(r"\bst[iu]ck|\bfuse", unread) or _PAGES.fullmatch(unread)
        else unread
    )


def affliction_in(weapon: Node) -> tuple[CarriedEffect, float] | None:
    """`HT-3(0.5) aff`: the stun, and the divisor of the DR that helps against it."""
    found = _AFFLICTION.fullmatch(weapon["damage"].text("type"))
    if not found:
        return None
    attribute, strength = read_resistance(found[1])
    divisor = float(found[2] or 0) or max(weapon["damage"].number("armor_divisor") or 0, 0) or 1.0
    return CarriedEffect(condition="stun", resisted_by=attribute, resisted_at=strength), divisor


def read_effects(weapon: Node, owner: Node) -> Effects | None:
    modifiers = owner.enabled("modifiers")
    words = weapon["damage"].text("type").lower().split()
    names = " ".join(each.text("name").lower() for each in modifiers)
    words += ["dkb"] * ("double knockback" in names) + ["nkb"] * ("no knockback" in names)
    effects = Effects(knockback=next((KNOCKBACK[word] for word in words if word in KNOCKBACK), 1))
    costs = (each.number("levels") or 1 for each in modifiers if each.name().lower() == "costs fatigue")
    effects = but(effects, fp=max(0, int(sum(costs))))
    if affliction := affliction_in(weapon):
        effects = but(effects, linked=affliction[0], harmless=True)
    text = weapon.text("usage_notes") or (owner.notes if _HEADING.search(owner.notes) else "")
    effects, unread = _read_note(effects, text)
    notes = [unread] if _MATTERS.search(unread) else []
    for each in modifiers:
        name = each.name()
        adrift = _HEADING.match(name) and effects == Effects() and not notes
        if adrift or _MODIFIERS.match(name):
            notes.append(f"{name}: {each.fill(each.notes)}" if each.notes else name)
    effects = but(effects, note="; ".join(notes)[:1000].strip())
    return None if effects == Effects() else effects


def _read_note(effects: Effects, text: str) -> tuple[Effects, str]:
    """Takes only whole sentences, since "2d tox if the victim is evil" is not 2d tox."""
    unread = []
    if (found := re.match(RESISTED, text, re.IGNORECASE)) and _ends(text[found.end() :].strip()):
        attribute, strength = read_resistance(found["roll"])
        effects, text = but(effects, resisted_by=attribute, resisted_at=strength), text[found.end() :]
    while heading := _HEADING.search(text):
        before, kind = text[: heading.start()].strip(), heading.lastgroup or ""
        try:
            effect, rest = effect_at_start(text[heading.end() :])
        except ValueError:
            break
        starts = not before or before.endswith((".", ";"))
        if not (starts and effect.damage and _ends(rest)) or getattr(effects, kind):
            break
        effects = but(effects, linked=effect) if kind == "linked" else but(effects, follow_up=effect)
        text = rest
        unread.append(before)
    return effects, " ".join(filter(None, (each.lstrip(".; ") for each in (*unread, text))))


def _ends(rest: str) -> bool:
    return not rest or rest[0] == "." or rest[0].isupper() or bool(_HEADING.match(rest.lstrip("; ")))
