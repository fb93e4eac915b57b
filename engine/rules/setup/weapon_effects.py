"""What a `weapon` line says that a mode's hits carry."""

from fightlog.engine.commands.effects import read_effect, timed
from fightlog.engine.commands.figures import read_resistance
from fightlog.engine.commands.setup import Weapon
from fightlog.engine.rules.attack.carried import is_known
from fightlog.events.copying import but
from fightlog.events.gear import CarriedEffect, Effects
from fightlog.projections.state import State


def effects_in(command: Weapon) -> Effects | None:
    """Raises ValueError where the line's keys do not go together."""
    if command.follow_up and command.poison:
        raise ValueError("A mode has follow-up= or poison=, not both.")
    if command.linked and command.affliction:
        raise ValueError("A mode has linked= or affliction=, not both.")
    if command.double_knockback and command.no_knockback:
        raise ValueError("A mode has double-knockback or no-knockback, not both.")
    if command.tight_beam and command.type != "burn":
        raise ValueError("A tight-beam has type=burn.")
    follow_up, linked = (
        _effect(command.follow_up or command.poison),
        _effect(command.linked or command.affliction),
    )
    if follow_up and command.poison:
        follow_up = but(follow_up, needs_wound=True)
    effects = Effects(
        follow_up,
        linked,
        harmless=bool(linked) and command.damage.partition("(")[0] in ("", "0"),
        knockback=2 if command.double_knockback else 0 if command.no_knockback else 1,
        note=command.note,
        tight_beam=command.tight_beam,
        fp=command.costs_fp,
    )
    attribute, strength = read_resistance(command.resisted_by) if command.resisted_by else ("", 0)
    times = command.delay or 0, command.interval or 0, command.cycles or 0
    if carried := follow_up or linked:
        carried = timed(carried, *times)
        # Where the effect names its own roll, resisted-by= is left for the mode's damage.
        if attribute and not carried.resisted_by:
            carried, attribute, strength = but(carried, resisted_by=attribute, resisted_at=strength), "", 0
        effects = but(effects, follow_up=carried) if follow_up else but(effects, linked=carried)
    elif any(times):
        raise ValueError("delay=, interval= and cycles= need follow-up=, poison= or linked=.")
    effects = but(effects, resisted_by=attribute, resisted_at=strength)
    return None if effects == Effects() else effects


def _effect(text: str) -> CarriedEffect | None:
    return read_effect(text) if text else None


def check_effects(state: State, command: Weapon) -> None:
    """Raises ValueError for a line that would have no effect."""
    effects = effects_in(command)
    if (effects or command.ignore_dr) and not (command.damage or command.affliction):
        raise ValueError("What a hit carries belongs to a mode, so give its damage= on the same line.")
    for effect in (effects.follow_up, effects.linked) if effects else ():
        if effect and effect.condition and not is_known(state, effect.condition):
            raise ValueError(f"No condition is called {effect.condition}. `condition` defines one.")
    if (command.pellets > 1 or command.rated_st or command.min_range) and not command.range:
        raise ValueError("pellets=, rated-st= and min-range= need range=.")
