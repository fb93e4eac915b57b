"""Why a replay is stopped just now, and what it needs. It is worked out afresh, since play can change it."""

from itertools import takewhile
from typing import Literal

from fightlog.engine.errors import DiceNeeded, Refused
from fightlog.engine.history.drafter import Drafter
from fightlog.engine.history.played_order import first_reordered, keeps_order
from fightlog.engine.history.replaying import Replay
from fightlog.engine.kernel.referee import roller
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules.turns.taking_turns import ORDER
from fightlog.events.freezing import frozen
from fightlog.projections.timeline import Timeline

RESUME = rule(
    "log.resume",
    "`resume` goes on with a replay that stopped. A decision that it has queued is not made afresh.",
    standing="house",
)

Need = Literal["die", "answer", "ruling", "resume"]


@frozen
class Stop:
    """`entry` is next to be decided. With `holds_play`, new play would take the place of what is queued."""

    entry: int
    needs: Need
    why: str
    die: DiceNeeded | None = None
    holds_play: bool = False
    reordered: bool = False
    refusal: Exception | None = None


def stopped_run(timeline: Timeline) -> list[int]:
    """The steps since the replay first stopped, oldest first. That one is the ruling."""
    return [*takewhile(lambda step: timeline.steps[step].queue, timeline.steps_back())][::-1]


def order_kept_from(timeline: Timeline, resume: object = None) -> int:
    """The ruling, if the GM has said since that turns stay as they were played. Otherwise 0."""
    run = stopped_run(timeline)
    rulings = (timeline.entry(step).command for step in run if step in timeline.ruled)
    return run[0] if any(map(keeps_order, (resume, *rulings))) else 0


def stop_of(drafter: Drafter) -> Stop | None:
    timeline = drafter.timeline
    if not timeline.queue:
        return None
    # With no seed yet, the engine's dice would fall otherwise each time that this is asked.
    rolls, kept = timeline.seed is not None, order_kept_from(timeline)
    replay = Replay(drafter, timeline.head, timeline.queue, rolls=rolls, keeps_order=kept)
    holds = replay.has_the_answer() or timeline.amended is not None
    replay.decide_next()
    needed, state = replay.needed, timeline.state
    number = replay.queue[0] if replay.stopped else timeline.queue[0]
    if needed and roller(state, getattr(state.fighters.get(needed.who), "side", "")) == "table":
        return Stop(number, "die", f"#{number} needs a new roll. {needed}", needed, holds)
    if needed or not replay.stopped:
        return Stop(number, "resume", f"#{number} is ready to be decided again.", holds_play=holds)
    if replay.cause is None:
        return Stop(number, "answer", replay.stopped)
    out_of_turn = isinstance(replay.cause, Refused) and ORDER.id in replay.cause.rules
    reordered = out_of_turn and first_reordered(timeline, stopped_run(timeline)[0]) is not None
    holds = timeline.amended is not None
    return Stop(number, "ruling", replay.stopped, holds_play=holds, reordered=reordered, refusal=replay.cause)


def advice(stop: Stop) -> str:
    """What the GM can type."""
    if stop.die:
        return f"Give it as `resume {stop.die.answer('N')}`."
    if stop.reordered:
        return (
            f"The order of turns has changed: `resume waive={ORDER.id}` keeps the turns as they were played."
        )
    if stop.needs == "ruling":
        return "`resume skip` leaves it out, and `resume waive=RULE` lets it through."
    return "Answer it, then `resume`." if stop.needs == "answer" else "Go on with `resume`."
