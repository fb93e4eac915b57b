"""`cast`: the seconds of concentration, the roll, and paying for it."""

from collections.abc import Callable

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells import effects, energy, holding, pricing, subjects
from fightlog.engine.packs.spells.backfires import backfire
from fightlog.engine.packs.spells.book import PACK, Casting
from fightlog.engine.packs.spells.commands import Cast
from fightlog.engine.packs.spells.distraction import CONCENTRATION
from fightlog.engine.packs.spells.events import CastingContinued, CastingLost, SpellCast
from fightlog.engine.packs.spells.learning import known
from fightlog.engine.packs.spells.spell import Spell, time_of

CASTING = PACK.rule(
    "spells/casting",
    "Roll the spell as its last second ends: -{on} for each spell that is on, or -{concentrating} if it "
    "needs concentration, and -{hp} for each HP that pays for it.",
    "B236",
    fixed="It is the roll itself. `modifier=` and `roll=` change how that goes.",
    on=api.Number(1),
    concentrating=api.Number(3),
    hp=api.Number(1),
)
CAST = PACK.purpose("cast")


@api.frozen
class Chant(api.Step):
    """A second of casting, which ends after the caster's step."""

    tag = "spells/chant.1"
    casting: Casting


def _at_once(r: api.Referee, who: str, casting: Casting, rolled: api.events.SuccessRolled) -> None:
    effects.take_effect(r, who, casting, subjects.subjects_of(r, casting), rolled)
    energy.pay(r, who, 0 if rolled.critical else cost_of(r, who, casting), casting.hp)


@api.frozen
class SpellClass:
    """How a class of spell differs from a Regular one. `succeed` takes over after the roll, and pays."""

    succeed: Callable[[api.Referee, str, Casting, api.events.SuccessRolled], None] = _at_once
    # Whether the roll is at the subject, with their range and resistance.
    reaches: bool = True
    # Whether skill saves energy, and time.
    cheaper: bool = True
    faster: bool = True
    # Whether it has dealt with a `cast` in its own way.
    instead: Callable[[api.Referee, Cast, Spell], bool] = lambda r, command, spell: False


REGULAR = SpellClass()
# By the word in a spell's class.
CLASSES: dict[str, SpellClass] = {}


def class_of(spell: Spell) -> SpellClass:
    return next((CLASSES[word] for word in spell.classes if word in CLASSES), REGULAR)


def cost_of(r: api.Referee, who: str, casting: Casting) -> int:
    full = pricing.full_cost(r, who, casting)
    return energy.discounted(r, casting.spell, full) if class_of(casting.spell).cheaper else full


@PACK.handles(Cast)
def cast(r: api.Referee, command: Cast) -> None:
    who, spell = command.who, known(r, command.who, command.spell)
    if class_of(spell).instead(r, command, spell):
        return
    begun = PACK[r.state][who].casting
    if begun and begun.spell != spell:
        r.emit(CastingLost(who, begun.spell.name, "given up", rule=energy.TIME.id))
        begun = None
    casting = _as_declared(begun or Casting(spell, who, radius=int(spell.is_area)), command)
    check_can_concentrate(r, who)
    check(r, who, casting)
    casting = api.but(casting, seconds=_seconds(r, who, casting), done=casting.done + 1)
    api.spend_maneuver(r, command, "concentrate", Chant(casting))
    r.emit(api.events.Improvised(who, spell.name, rule="turn.improvised"))


def _as_declared(casting: Casting, command: Cast) -> Casting:
    """What an earlier second said holds, unless this one says otherwise."""
    subject = command.subject or (command.caught[0] if command.caught and not casting.done else "")
    return api.but(
        casting,
        subject=subject or casting.subject,
        energy=casting.energy if command.energy is None else command.energy,
        hp=casting.hp if command.hp is None else command.hp,
        time=command.time or casting.time,
        radius=command.radius or casting.radius,
        at=command.at or (None if subject else casting.at),
        caught=command.caught or casting.caught,
        touch=command.touch or casting.touch,
        staff=command.staff or casting.staff,
        unseen=command.unseen or casting.unseen,
    )


def check_can_concentrate(r: api.Referee, who: str) -> None:
    if api.is_grappled(r.state, r[who]):
        r.refuse(CONCENTRATION, f"{who} cannot concentrate while grappled.")
    for each in r[who].afflictions:
        if "concentrate" in each.condition.forbids:
            r.refuse(CONCENTRATION, f"{who} cannot concentrate while {each.name}.")


def check(r: api.Referee, who: str, casting: Casting) -> None:
    holding.check_hands_empty(r, who)
    energy.check_mana(r, who)
    subjects.check_subjects(r, who, casting)
    pricing.check_energy(r, who, casting)
    effects.check_effect(r, who, casting)
    energy.check_can_pay(r, who, casting.spell.name, cost_of(r, who, casting), casting.hp)


def _seconds(r: api.Referee, who: str, casting: Casting) -> int:
    spell = casting.spell
    if not r.applies(energy.TIME):
        return 1
    listed = time_of(spell, int(pricing.energy_in(r, who, casting))) if class_of(spell).faster else 1
    if casting.time and listed not in (None, casting.time) and not spell.time.endswith("#"):
        r.refuse(energy.TIME, f"{spell.name} takes {listed} s, not {casting.time}.")
    seconds = casting.time or listed
    if seconds is None:
        r.stop(energy.TIME, f'{spell.name} takes "{spell.time}". Say how many seconds with time=.')
    hastened = energy.hastened(r, spell, seconds)
    return hastened if class_of(spell).faster else max(seconds, hastened)


@PACK.runs(Chant)
def chant(r: api.Referee, who: str, step: Chant) -> None:
    if step.casting.done > 1 and PACK[r.state][who].casting is None:
        return  # It was lost during the step.
    if step.casting.done < step.casting.seconds:
        r.emit(CastingContinued(who, step.casting, rule=energy.TIME.id))
    else:
        complete(r, who, step.casting)


def score_of(r: api.Referee, who: str, casting: Casting) -> api.Score:
    spell, numbers, on = casting.spell, CASTING[r.state], PACK[r.state][who].on
    held = sum(each.spell.concentration for each in on)
    modifiers = (
        energy.low_mana(r.state),
        api.shock_on(r[who]),
        CASTING(-numbers.on * (len(on) - held), "spells on"),
        CASTING(-numbers.concentrating * held, "concentrating on a spell"),
        CASTING(-numbers.hp * casting.hp, "paying in HP"),
        *(subjects.to_reach(r, who, casting) if class_of(spell).reaches else ()),
        *effects.to_heal(r, who, casting),
    )
    return api.Score(spell.name, spell.level, modifiers, "IQ")


def complete(r: api.Referee, who: str, casting: Casting) -> bool:
    """Whether the roll is made."""
    spell, kind, score = casting.spell, class_of(casting.spell), score_of(r, who, casting)
    reached = subjects.subjects_of(r, casting) if kind.reaches else ()
    most = subjects.ceiling(r, who, spell, casting.subject) if kind.reaches and not casting.radius else None
    r.emit(SpellCast(who, spell.name, reached, bool(spell.heal), rule=CASTING.id))
    rolled = r.roll(who, CAST, score, CASTING, optional=True, ceiling=most, secret=True)
    if rolled.succeeded:
        kind.succeed(r, who, casting, rolled)
    else:
        fail(r, who, casting, rolled)
    return rolled.succeeded


def fail(r: api.Referee, who: str, casting: Casting, rolled: api.events.SuccessRolled) -> None:
    cost, is_critical = cost_of(r, who, casting), rolled.critical or energy.mana(r) == "very-high"
    if not is_critical and "info" not in casting.spell.classes:
        cost = min(cost, energy.COST[r.state].failure)
    energy.pay(r, who, cost, casting.hp)
    if is_critical:
        backfire(r, who, casting)
