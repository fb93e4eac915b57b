"""Going on with a replay that stopped."""

from fightlog.engine.commands.history import Resume
from fightlog.engine.history.drafter import Draft, Drafter, acts
from fightlog.engine.history.played_order import first_reordered, keeps_order, less_the_order
from fightlog.engine.history.replaying import Replay
from fightlog.engine.history.report import report_of
from fightlog.engine.history.stops import RESUME, order_kept_from
from fightlog.engine.kernel.rulebook import refuse


@acts(Resume)
def resume(drafter: Drafter, command: Resume) -> list[Draft]:
    timeline, queue = drafter.timeline, drafter.timeline.queue
    if not queue:
        refuse(RESUME, "No replay has stopped, so there is nothing to resume.")
    kept = order_kept_from(timeline, command)
    # Turns may already have started in the new order, so keeping the old one means going back for them.
    reordered = first_reordered(timeline, kept) if keeps_order(command) else None
    base = timeline.entry(reordered).parent or 0 if reordered else timeline.head
    replay = Replay(drafter, base, [*timeline.live_after(base), *queue], keeps_order=kept)
    replay.go_on(until=queue[0])
    for number in {"skip": queue[:1], "drop": queue, None: ()}[command.how]:
        if number in replay.queue:
            replay.skip(number)
    made = len(replay.drafts)
    if not replay.stopped:
        replay.decide_next(less_the_order(command))
    is_stuck = not replay.drafts and not replay.skipped
    # The front end asks for the die, and no total that was given is lost.
    if replay.needed and len(replay.drafts) == made and (is_stuck or command.roll or command.called):
        raise replay.needed
    if is_stuck:
        ways = f"`resume skip` leaves out #{replay.queue[0]}, and `resume drop` forgets the whole queue."
        refuse(RESUME, f"{replay.stopped} {ways}")
    replay.go_on()
    return [Draft(command, (report_of(drafter, replay),)), *replay.drafts]
