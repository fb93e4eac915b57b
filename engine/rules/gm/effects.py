"""Lasting modifiers that the GM names, such as darkness or a blessing."""

from collections.abc import Iterator

from fightlog.engine.commands.improvising import GmEffect, GmEndEffect
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules.conditions.declaring import end_named
from fightlog.events.improvising import Affects, Effect, EffectEnded, EffectStarted
from fightlog.events.rolls import Modifier
from fightlog.events.turns import TurnStarted
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, State, place_of

EFFECT = rule(
    "gm.effect",
    "An effect is on attacks and Fast-Draws, defenses, or all that a fighter tries, until the same turn N "
    "rounds on. It is never on a roll to withstand harm, such as knockdown, stun or death.",
    standing="house",
)
MAX_EFFECTS = 200
# The body makes these rolls, whatever its owner can see or attend to.
_WITHSTANDING = (
    "knockdown",
    "consciousness",
    "death",
    "recovery",
    "willpower",
    "distraction",
    "resist",
    "healing",
    "waking",
    "crippling",
)


@handles(GmEffect)
def start(r: Referee, command: GmEffect) -> None:
    state = r.state
    fighters = () if "all" in command.targets else command.targets
    until = max(1, state.round) + command.rounds if command.rounds else 0
    effect = Effect(
        command.name, command.value, command.on, fighters, until, (state.turn or "") if until else ""
    )
    # Declared again, an effect is renewed and not doubled.
    for old in state.effects:
        if (slug(old.name), old.on, old.fighters) == (slug(effect.name), effect.on, fighters):
            r.emit(EffectEnded(old, rule=EFFECT.id))
    if len(r.state.effects) >= MAX_EFFECTS:
        r.stop(EFFECT, f"A fight holds at most {MAX_EFFECTS} effects at once.")
    r.emit(EffectStarted(effect, rule=EFFECT.id))


def in_force(state: State) -> list[str]:
    borne = [each.name for f in state.fighters.values() for each in f.afflictions if not each.innate]
    return list(dict.fromkeys([*(effect.name for effect in state.effects), *borne]))


@handles(GmEndEffect)
def end(r: Referee, command: GmEndEffect) -> None:
    named = [effect for effect in r.state.effects if slug(effect.name) == slug(command.name)]
    if not end_named(r, command.name) and not named:
        others = ", ".join(in_force(r.state)) or "none"
        r.stop(EFFECT, f"No effect is called {command.name}. In force: {others}.")
    r.emit(*(EffectEnded(effect, rule=EFFECT.id) for effect in named))


@hooks.after(TurnStarted)
def _expire(r: Referee, started: TurnStarted) -> None:
    now = r.state.round, place_of(r.state, started.who)
    for effect in r.state.effects:
        due = place_of(r.state, effect.until_turn) if effect.until_turn else 0
        if effect.until_round and now >= (effect.until_round, due):
            r.emit(EffectEnded(effect, rule=EFFECT.id))


def _modifiers(state: State, fighter: Fighter, kind: Affects) -> Iterator[Modifier]:
    for effect in state.effects:
        if effect.on in (kind, "all") and (not effect.fighters or fighter.name in effect.fighters):
            yield EFFECT(effect.modifier, effect.name)


@hooks.TO_HIT.attach()
def effects_on_attacks(state: State, attempt: Attempt) -> Iterator[Modifier]:
    return _modifiers(state, attempt.attacker, "attack")


@hooks.TO_DEFEND.attach()
def effects_on_defenses(state: State, fighter: Fighter) -> Iterator[Modifier]:
    return _modifiers(state, fighter, "defense")


@hooks.TO_OTHER_ROLLS.attach()
def effects_on_other_rolls(state: State, fighter: Fighter, purpose: str) -> Iterator[Modifier]:
    """What distracts from an attack distracts from a Fast-Draw."""
    if purpose in _WITHSTANDING:
        return iter(())
    return _modifiers(state, fighter, "attack" if purpose in ("fast-draw", "reach-weapon") else "all")
