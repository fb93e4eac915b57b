"""Whom a spell reaches, what that does to the roll, and how they resist."""

import re
from collections.abc import Iterator

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells.book import PACK, Casting
from fightlog.engine.packs.spells.events import SpellResisted
from fightlog.engine.packs.spells.pricing import AREA
from fightlog.engine.packs.spells.spell import Spell

RANGE = PACK.rule(
    "spells/range",
    "A spell is -{yard} a yard to its subject, less {staff} yards with a staff, and -{unseen} more if "
    "they are not seen. Neither counts on a touch, from up to {touch} yard, or for an Information spell.",
    "B239",
    yard=api.Number(1),
    staff=api.Number(2),
    unseen=api.Number(5),
    touch=api.Number(1),
)
RESIST = PACK.rule(
    "spells/resistance",
    "A resisted spell must win a Quick Contest, with the roll that cast it. A critical success always does.",
    "B241",
)
SIXTEEN = PACK.rule(
    "spells/rule-of-16",
    "Against the living or sapient, a resisted spell's skill is at most {most}, or else their resistance.",
    "B349",
    most=api.Number(16, 3),
)
WARDED = PACK.rule(
    "spells/magic-resistance",
    "Each level of Magic Resistance is -{penalty} to cast on its bearer, and +{bonus} to resist.",
    "B67",
    penalty=api.Number(1),
    bonus=api.Number(1),
)

_ATTRIBUTES = {name.lower(): name for name in ("ST", "DX", "IQ", "HT", "Will", "Per")}
_SAPIENT = 6


def check_subjects(r: api.Referee, who: str, casting: Casting) -> None:
    spell, caster = casting.spell, r[who]
    if not spell.is_area and (casting.radius or casting.at or casting.caught):
        r.stop(AREA, f"{spell.name} is no Area spell, so it takes no radius=, at= or caught=.")
    if casting.at and not caster.at:
        r.stop(AREA, "at= needs a map. Name a subject, and any others with caught=.")
    if casting.caught and caster.at:
        r.stop(AREA, "The map says who is caught. Give at= or a subject, and radius=.")
    for name in (casting.subject, *casting.caught):
        if r[name].status == "fled":
            r.stop(RANGE, f"{name} has left the fight.")
    held = (item.name for item in r.state.held_by(caster))
    if casting.staff and not any("staff" in name for name in held):
        r.refuse(RANGE, f"{who} holds no staff.")


def subjects_of(r: api.Referee, casting: Casting) -> tuple[str, ...]:
    if not casting.radius:
        return (casting.subject,)
    middle = casting.at or r[casting.subject].at
    if middle is None:
        return tuple(dict.fromkeys((casting.subject, *casting.caught)))
    there = {name: api.yards_to(f, middle) for name, f in r.state.fighters.items() if f.status != "fled"}
    return tuple(name for name, yards in there.items() if yards is not None and yards < casting.radius)


def _magic_resistance(r: api.Referee, who: str) -> int:
    return api.trait_level(r.state, r[who], "magic-resistance")


def to_reach(r: api.Referee, who: str, casting: Casting) -> Iterator[api.Modifier]:
    """Refuses a touch from too far off."""
    caster, subject, numbers = r[who], r[casting.subject], RANGE[r.state]
    if not casting.at and casting.subject == who:
        return
    if not casting.radius:
        yield WARDED(-_magic_resistance(r, subject.name) * WARDED[r.state].penalty, "Magic Resistance")
    yards = (api.yards_to(caster, casting.at or subject) or 0) - max(0, casting.radius - 1)
    if casting.touch and yards > max(numbers.touch, numbers.staff * casting.staff):
        r.refuse(RANGE, f"{who} cannot touch what is {yards} yards away.")
    if casting.touch or ("info" in casting.spell.classes and not casting.radius):
        return
    yards = max(0, yards - numbers.staff * casting.staff)
    yield RANGE(-yards * numbers.yard, f"{yards} yard{'s' * (yards != 1)}")
    if casting.unseen or not (casting.at or api.can_see(r.state, caster, subject)):
        yield RANGE(-numbers.unseen, "subject unseen")


def _resistances(spell: Spell) -> list[tuple[str, str]]:
    """`HT-2`, `ST or Will`, `Will+Magery` or a number, each with what is added. Empty for other words."""
    ways = [way.replace(" ", "") for way in re.split(r" or |/", spell.resisted_by.lower())]
    pattern = rf"({'|'.join(_ATTRIBUTES)}|\d{{1,3}})([+-]\d{{1,2}}|\+magery|)"
    found = [match for way in ways if (match := re.fullmatch(pattern, way))]
    return [(match[1], match[2]) for match in found] if len(found) == len(ways) else []


def is_left_to_gm(spell: Spell) -> bool:
    return bool(spell.resisted_by) and not _resistances(spell)


def _total(score: api.Score) -> int:
    return score.base + sum(each.value for each in score.modifiers)


def resistance(r: api.Referee, who: str, spell: Spell, subject: str) -> api.Score | None:
    """None if there is no contest. Nobody resists their own spell."""
    if subject == who or not r.applies(RESIST) or r[subject].status == "dead":
        return None
    ward = _magic_resistance(r, subject) * WARDED[r.state].bonus if r.applies(WARDED) else 0
    ward *= AREA[r.state].times if spell.is_area else 1
    scores = []
    for name, added in _resistances(spell):
        more = api.trait_level(r.state, r[subject], "magery") if added == "+magery" else int(added or 0)
        base = int(name) if name.isdecimal() else getattr(r[subject].sheet, name)
        modifiers = (RESIST(more, "the spell's terms"), WARDED(ward, "Magic Resistance"))
        scores.append(api.Score(f"{_ATTRIBUTES.get(name, 'a number')} to resist", base, modifiers))
    return max(scores, key=_total, default=None)


def ceiling(r: api.Referee, who: str, spell: Spell, subject: str) -> api.Modifier | None:
    """The Rule of 16. A bare number stands for another spell, which it does not protect."""
    score, fighter = resistance(r, who, spell, subject), r[subject]
    if score is None or score.label.startswith("a number") or not r.applies(SIXTEEN):
        return None
    is_thing = any(re.search("unliving|homogene?ous", trait) for trait in fighter.traits)
    if is_thing and fighter.sheet.iq < _SAPIENT:
        return None
    return SIXTEEN(max(SIXTEEN[r.state].most, _total(score)), "Rule of 16")


def resists(r: api.Referee, who: str, spell: Spell, subject: str, rolled: api.events.SuccessRolled) -> bool:
    score = resistance(r, who, spell, subject)
    if score is None or rolled.critical:
        return False
    most = ceiling(r, who, spell, subject)
    margin = min(rolled.target, most.value if most else rolled.target) - rolled.total
    if r.roll(subject, "resist", score, RESIST).margin < margin:
        return False
    r.emit(SpellResisted(who, spell.name, subject, rule=RESIST.id))
    return True
