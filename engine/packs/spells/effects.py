"""What a spell that works does: damage, healing, a condition or a note, and staying on."""

from collections.abc import Iterator

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells import pricing, upkeep
from fightlog.engine.packs.spells.book import PACK, Casting, Running
from fightlog.engine.packs.spells.events import SpellWorked
from fightlog.engine.packs.spells.spell import scaled, seconds_in, upkeep_of
from fightlog.engine.packs.spells.subjects import is_left_to_gm, resists
from fightlog.engine.packs.spells.upkeep import EFFECT

HEALING = PACK.rule(
    "spells/healing",
    "Healing is -{repeat} for each time that day that the caster has tried the spell on that subject, and "
    "-{own} a missing HP on oneself. A spell that heals all is tried on someone once a day.",
    "M91",
    repeat=api.Number(3),
    own=api.Number(1),
)


def _repeats(r: api.Referee, who: str, casting: Casting) -> int:
    this = casting.spell.key, casting.subject
    return sum((cure.spell, cure.subject) == this for cure in PACK[r.state][who].cures)


def check_effect(r: api.Referee, who: str, casting: Casting) -> None:
    spell = casting.spell
    if spell.condition and not api.is_condition(r.state, spell.condition):
        r.stop(EFFECT, f"{spell.name} brings {spell.condition}, which no `condition` line has defined.")
    if spell.heal.lower() == "all" and _repeats(r, who, casting):
        r.refuse(HEALING, f"{who} has tried {spell.name} on {casting.subject} today.")
    if spell.stays_on and len(PACK[r.state][who].on) >= upkeep.MAX_ON:
        r.stop(EFFECT, f"A caster has at most {upkeep.MAX_ON} spells on.")


def to_heal(r: api.Referee, who: str, casting: Casting) -> Iterator[api.Modifier]:
    if casting.spell.heal:
        yield HEALING(-HEALING[r.state].repeat * _repeats(r, who, casting), "tried already today")
        if casting.subject == who and not casting.at:
            yield HEALING(-HEALING[r.state].own * max(0, r[who].sheet.hp - r[who].hp), "own wounds")


def take_effect(
    r: api.Referee, who: str, casting: Casting, subjects: tuple[str, ...], rolled: api.events.SuccessRolled
) -> None:
    """On those of the subjects who do not resist that roll."""
    reached = tuple(name for name in subjects if not resists(r, who, casting.spell, name, rolled))
    if reached or casting.radius:
        work(r, who, casting, reached)


def work(r: api.Referee, who: str, casting: Casting, subjects: tuple[str, ...]) -> None:
    spell, points = casting.spell, pricing.points(r, who, casting)
    ruling = f'The GM rules on resistance by "{spell.resisted_by}".' * is_left_to_gm(spell)
    r.emit(SpellWorked(who, spell.name, subjects, f"{spell.note} {ruling}".strip(), rule="spells/casting"))
    if spell.stays_on:
        seconds = seconds_in(spell.duration) or 0
        full, size = pricing.full_cost(r, who, casting), pricing.size_of(r, casting)
        until = r.state.round + seconds if seconds else 0
        cost = upkeep_of(spell, full, casting.radius, size)
        upkeep.start(r, who, Running(spell, subjects, until, seconds, cost, at=casting.at))
    for name in subjects if r.applies(EFFECT) else ():
        if spell.damage and points:
            damage = scaled(api.read_damage(spell.damage, spell.type), points)
            api.hurt(r, who, name, damage, EFFECT, ignore_dr=spell.ignore_dr, location=casting.location)
        if spell.heal.lower() == "all":
            api.heal(r, name, r[name].sheet.hp - r[name].hp, EFFECT)
        elif spell.heal:
            dice = scaled(api.read_damage(spell.heal), points)
            adds = [EFFECT(dice.adds, "its own adds")]
            hp = r.amount(who, api.HEALING, f"{dice.roll} HP", EFFECT, dice.dice, adds, times=dice.times)
            api.heal(r, name, hp, EFFECT)
        if spell.condition and r[name].status != "dead":
            api.afflict(r, name, spell.condition, EFFECT)
