"""Putting a reaction off until the action that caused it is over."""

from fightlog.engine.kernel.referee import Referee
from fightlog.events.frames import Action


def depth_of(r: Referee, who: str) -> int | None:
    """Where the fighter's innermost action lies in the stack."""
    depths = [depth for depth, frame in enumerate(r.stack) if isinstance(frame, Action) and frame.who == who]
    return depths[-1] if depths else None


def afterward(r: Referee, cause: str, action: Action) -> None:
    """An action of its own beneath the cause's, so that it still comes if that one is given up."""
    depth = depth_of(r, cause)
    r.stack.insert(len(r.stack) if depth is None else depth, action)
