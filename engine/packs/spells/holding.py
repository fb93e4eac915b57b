"""A Missile or Melee spell, between its casting and its use."""

from collections.abc import Iterator

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells.book import PACK, Held
from fightlog.engine.packs.spells.events import folds

HOLDING = PACK.rule(
    "spells/holding",
    "Whoever holds a Missile or Melee spell casts no other. `cancel` dispels it for free on their own turn, "
    "and it fades if they rest or are out of the fight.",
    "B240",
)


@api.frozen
class SpellHeld(api.FighterEvent):
    """`figures` is what it would do now."""

    tag = "spells/held.1"
    held: Held
    figures: str = ""


@api.frozen
class SpellReleased(api.FighterEvent):
    tag = "spells/released.1"
    spell: str
    how: str = ""


folds(SpellHeld)(lambda caster, event: api.but(caster, held=event.held))
folds(SpellReleased)(lambda caster, event: api.but(caster, held=None))
PACK.tells(SpellReleased)(lambda scene, e: f"{e.who}'s {e.spell} {e.how}." if e.how else None)


@PACK.tells(SpellHeld)
def tell_held(scene: api.Scene, event: SpellHeld) -> str | None:
    return f"{event.who} holds {event.held.casting.spell.name}: {event.figures}." if event.figures else None


def shown(state: api.State, who: str) -> Iterator[str]:
    if held := PACK[state][who].held:
        yield f"holding {held.casting.spell.name} ({held.casting.energy} energy)"


def _name(state: api.State, fighter: api.Fighter) -> str | None:
    held = PACK[state][fighter.name].held
    return held.casting.spell.key if held else None


PACK.path("spell-held", api.Path(_name))


def check_hands_empty(r: api.Referee, who: str) -> None:
    if held := PACK[r.state][who].held:
        name = held.casting.spell.name
        r.refuse(HOLDING, f"{who} is holding {name}. Use it, or `cancel {api.slug(name)}`.")


def release(r: api.Referee, who: str, how: str = "", rule: api.Rule | None = HOLDING) -> None:
    if held := PACK[r.state][who].held:
        r.emit(SpellReleased(who, held.casting.spell.name, how, rule=rule.id if rule else ""))
        api.conjure(r, who, None)


def dispels(r: api.Referee, who: str, name: str) -> bool:
    """Whether that is the spell in hand."""
    if _name(r.state, r[who]) != api.slug(name):
        return False
    if r.state.turn != who:
        r.refuse(HOLDING, f"{who} can dispel a spell in hand only on their own turn.")
    release(r, who, "is dispelled", None)
    return True


@PACK.after(api.events.StatusChanged)
def fade_with_the_caster(r: api.Referee, event: api.events.StatusChanged) -> None:
    if event.status != "fighting" and r.applies(HOLDING):
        release(r, event.who, "fades")


@PACK.after(api.events.Rested)
def fade_in_a_rest(r: api.Referee, event: api.events.Rested) -> None:
    if r.applies(HOLDING):
        release(r, event.who, "fades")
