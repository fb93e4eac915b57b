"""What happens to casters, and how each event is folded. None is public: others see only concentration."""

from collections.abc import Callable
from typing import TypeVar

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells.book import PACK, Caster, Casting, Cure, Running
from fightlog.engine.packs.spells.spell import Spell

E = TypeVar("E", bound=api.FighterEvent)

DAY = 24 * 60


@api.frozen
class SpellLearned(api.FighterEvent):
    tag = "spells/learned.1"
    spell: Spell


@api.frozen
class SpellForgotten(api.FighterEvent):
    tag = "spells/forgotten.1"
    spell: str


@api.frozen
class CastingContinued(api.FighterEvent):
    """A second of it has passed, and more are needed."""

    tag = "spells/continued.1"
    casting: Casting


@api.frozen
class CastingLost(api.FighterEvent):
    tag = "spells/lost.1"
    spell: str
    why: str


@api.frozen
class SpellCast(api.FighterEvent):
    """The casting is complete, and its roll follows. A `cure` counts against the next of its kind."""

    tag = "spells/cast.1"
    spell: str
    subjects: tuple[str, ...]
    cure: bool = False


@api.frozen
class EnergyPaid(api.FighterEvent):
    """The FP and HP are taken by core events, which follow. Very high mana is `returning` FP."""

    tag = "spells/paid.1"
    reserve: int = 0
    fp: int = 0
    hp: int = 0
    returning: bool = False


@api.frozen
class EnergyReturned(api.FighterEvent):
    tag = "spells/returned.1"


@api.frozen
class ReserveChanged(api.FighterEvent):
    tag = "spells/reserve-changed.1"
    drained: int
    refilling: int = 0


@api.frozen
class SpellFatigueEased(api.FighterEvent):
    """Only `spent` of the FP that are still missing went on spells."""

    tag = "spells/fatigue-eased.1"
    spent: int


@api.frozen
class CuresAged(api.FighterEvent):
    tag = "spells/cures-aged.1"
    minutes: int


@api.frozen
class SpellResisted(api.FighterEvent):
    tag = "spells/resisted.1"
    spell: str
    subject: str


@api.frozen
class SpellWorked(api.FighterEvent):
    """What it does beyond the events that follow is the GM's to say, by the `note`."""

    tag = "spells/worked.1"
    spell: str
    subjects: tuple[str, ...]
    note: str = ""


@api.frozen
class SpellBackfired(api.FighterEvent):
    tag = "spells/backfired.1"
    spell: str
    result: str


@api.frozen
class SpellKept(api.FighterEvent):
    """A spell is on, and stands like this now. `how` says what has changed."""

    tag = "spells/kept.1"
    running: Running
    how: str


@api.frozen
class SpellEnded(api.FighterEvent):
    tag = "spells/ended.1"
    running: Running
    why: str


def folds(kind: type[E]) -> Callable[[Callable[[Caster, E], Caster]], None]:
    """Apply an event to its own caster."""
    return lambda fold: PACK.folds(kind)(
        lambda book, event: book.amended(event.who, fold(book[event.who], event))
    )


PACK.story_only(SpellResisted, SpellWorked, SpellBackfired)
folds(SpellLearned)(lambda caster, e: api.but(caster, spells=caster.spells.put(e.spell.key, e.spell)))
folds(SpellForgotten)(lambda caster, e: api.but(caster, spells=caster.spells.without(api.slug(e.spell))))
folds(CastingContinued)(lambda caster, e: api.but(caster, casting=e.casting))
folds(CastingLost)(lambda caster, e: api.but(caster, casting=None))
folds(EnergyReturned)(lambda caster, e: api.but(caster, returning=0))
folds(ReserveChanged)(lambda caster, e: api.but(caster, drained=e.drained, refilling=e.refilling))
folds(SpellFatigueEased)(lambda caster, e: api.but(caster, spent=e.spent))


@folds(SpellCast)
def _cast(caster: Caster, event: SpellCast) -> Caster:
    cures = [Cure(api.slug(event.spell), subject) for subject in event.subjects if event.cure]
    return api.but(caster, casting=None, cures=(*caster.cures, *cures))


@folds(EnergyPaid)
def _paid(caster: Caster, event: EnergyPaid) -> Caster:
    return api.but(
        caster,
        drained=caster.drained + event.reserve,
        spent=caster.spent + event.fp,
        returning=caster.returning + event.fp * event.returning,
    )


@folds(CuresAged)
def _aged(caster: Caster, event: CuresAged) -> Caster:
    aged = (api.but(cure, minutes=cure.minutes + event.minutes) for cure in caster.cures)
    return api.but(caster, cures=tuple(cure for cure in aged if cure.minutes < DAY))


@folds(SpellKept)
def _kept(caster: Caster, event: SpellKept) -> Caster:
    on = {each.key: each for each in (*caster.on, event.running)}
    return api.but(caster, on=tuple(on.values()))


@folds(SpellEnded)
def _ended(caster: Caster, event: SpellEnded) -> Caster:
    return api.but(caster, on=tuple(each for each in caster.on if each.key != event.running.key))
