"""What a player may declare. Everything else is the GM's."""

from fightlog.engine.commands.base import Declaration, Together
from fightlog.engine.kernel.rulebook import refuse, rule
from fightlog.engine.notation import names
from fightlog.engine.notation.forms import Slot, form_of
from fightlog.projections.state import State

SEAT = rule(
    "log.player",
    "A player acts only for their own fighter, with no GM verbs or options, and none for the map or a foe.",
    standing="house",
)
BY_GM = "GM"


def player_of(state: State, by: str | None) -> str | None:
    """The fighter whose player that is, or None for the GM."""
    return None if by is None or by.upper() == BY_GM else names.fighter(state, by)


def kept_from(state: State, player: str, slot: Slot, value: object = None) -> str:
    """Why only the GM can give that option, or that value of it. Empty if the player can."""
    own = state.fighters[player]
    if "gm" in slot.marks:
        return f"Only the GM can give {slot.key}."
    if "map" in slot.marks and own.at is not None:
        return f"On a map, only the GM can give {slot.key}: it stands in for what the map shows."
    if "consent" in slot.marks and state.fighters.get(str(value), own).side != own.side:
        return f"{value} is not on {player}'s side, so the GM says whether {value} agrees."
    return ""


def check_seat(state: State, command: Declaration, player: str) -> None:
    if isinstance(command, Together):
        refuse(SEAT, f"{player}'s player can act only for {player}.")
    form = form_of(type(command))
    if not command.players:
        refuse(SEAT, f"Only the GM can declare `{form.verb}`.")
    if (getattr(command, "who", "") or getattr(command, "by", "")) != player:
        refuse(SEAT, f"{player}'s player can act only for {player}.")
    apart, target = state.fighters[player].apart, getattr(command, "target", "")
    if getattr(command, "range", None) is not None and (target in apart if target else apart):
        refuse(SEAT, "The GM has given the distance, so only the GM can give range.")
    for slot in form.slots:
        value = slot.of(command)
        if value != slot.default and (why := kept_from(state, player, slot, value)):
            refuse(SEAT, why)
        for inner in value if slot.many else (value,):
            if isinstance(inner, Declaration):
                check_seat(state, inner, player)
