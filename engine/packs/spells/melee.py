"""Melee spells: a charge in a hand or staff, which goes with the next blow that lands."""

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells import effects, energy, pricing, subjects
from fightlog.engine.packs.spells.book import PACK, Casting, Held
from fightlog.engine.packs.spells.casting import CAST, CLASSES, SpellClass, cost_of
from fightlog.engine.packs.spells.holding import SpellHeld, release

MELEE = PACK.rule(
    "spells/melee",
    "A Melee spell charges a hand, or with `staff` a staff. The next blow with that to land adds the spell, "
    "which is rolled again if it can be resisted.",
    "B240",
    fixed="It only says what a Melee spell is.",
)
TOUCH = PACK.rule(
    "spells/melee-touch", "A Melee spell that ignores DR also passes a block or an unarmed parry.", "B240"
)


def _charge(r: api.Referee, who: str, casting: Casting, rolled: api.events.SuccessRolled) -> None:
    held = Held(api.but(casting, energy=int(pricing.energy_in(r, who, casting))))
    r.emit(SpellHeld(who, held, f"for the next {'staff blow' if casting.staff else 'punch'}", rule=MELEE.id))
    api.conjure(r, who, None)
    energy.pay(r, who, 0 if rolled.critical else cost_of(r, who, casting), casting.hp)


CLASSES["melee"] = SpellClass(_charge, reaches=False)


def _carried_by(state: api.State, hit: api.Hit) -> Casting | None:
    held, item = PACK[state][hit.attacker].held, state.items.get(hit.strike.item)
    if not held or "melee" not in held.casting.spell.classes or hit.strike.kind != "melee":
        return None
    name = item.name if item else hit.strike.item
    return held.casting if ("staff" if held.casting.staff else "punch") in name else None


def discharge(r: api.Referee, hit: api.Hit, casting: Casting) -> None:
    who, victim, spell = hit.attacker, hit.strike.target, casting.spell
    casting = api.but(casting, subject=victim, location=hit.location)
    if subjects.resistance(r, who, spell, victim) is None:
        effects.work(r, who, casting, (victim,))
        return
    score = api.Score(spell.name, spell.level, (energy.low_mana(r.state),), "IQ")
    most = subjects.ceiling(r, who, spell, victim)
    rolled = r.roll(who, CAST, score, subjects.RESIST, ceiling=most, secret=True)
    if rolled.succeeded:
        effects.take_effect(r, who, casting, (victim,), rolled)


@PACK.at(api.LANDED)
def go_with_the_blow(r: api.Referee, hit: api.Hit) -> None:
    if casting := _carried_by(r.state, hit):
        release(r, hit.attacker, "goes off", MELEE)
        discharge(r, hit, casting)


@PACK.at(api.AVOIDED)
def pass_the_guard(r: api.Referee, command: api.Declaration, hit: api.Hit) -> None:
    casting, made = _carried_by(r.state, hit), r[hit.strike.target].turn.defenses
    if not (casting and casting.spell.ignore_dr and made and r.applies(TOUCH)):
        return
    kind, tool = made[-1]
    if kind == "block" or (kind == "parry" and tool not in r[hit.strike.target].held):
        release(r, hit.attacker, f"passes the {kind}", TOUCH)
        discharge(r, api.but(hit, location="torso"), casting)
