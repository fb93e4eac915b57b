"""Questioning a ruling, and letting it stand."""

from fightlog.engine.commands.history import Dispute, Uphold
from fightlog.engine.history.drafter import Draft, Drafter, acts
from fightlog.events.history import Disputed, Upheld


@acts(Dispute)
def dispute(drafter: Drafter, command: Dispute) -> list[Draft]:
    return [Draft(command, (Disputed(drafter.ruled_on(command.entry), command.by, command.grounds),))]


@acts(Uphold)
def uphold(drafter: Drafter, command: Uphold) -> list[Draft]:
    disputed = {str(at): dispute.entry for at, dispute in drafter.timeline.open_disputes().items()}
    # A dispute can be settled by its own number, and also after its entry was undone.
    entry = disputed.get(command.entry) or next((n for n in disputed.values() if str(n) == command.entry), 0)
    return [Draft(command, (Upheld(entry or drafter.ruled_on(command.entry), command.reason),))]
