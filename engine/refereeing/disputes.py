"""Questioning a ruling, and letting it stand."""

from fightlog.engine.commands.referee import Dispute, Uphold
from fightlog.engine.refereeing.desk import Desk, Draft, acts
from fightlog.events.refereeing import Disputed, Upheld


@acts(Dispute)
def dispute(desk: Desk, command: Dispute) -> list[Draft]:
    return [Draft(command, (Disputed(desk.ruled_on(command.entry), command.by, command.grounds),))]


@acts(Uphold)
def uphold(desk: Desk, command: Uphold) -> list[Draft]:
    disputed = {str(at): dispute.entry for at, dispute in desk.timeline.open_disputes().items()}
    # A dispute can be settled by its own number, and also after its entry was undone.
    entry = disputed.get(command.entry) or next((n for n in disputed.values() if str(n) == command.entry), 0)
    return [Draft(command, (Upheld(entry or desk.ruled_on(command.entry), command.reason),))]
