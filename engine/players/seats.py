"""What a player may declare. Everything else is the GM's."""

from fightlog.engine.commands.base import Declaration, Together
from fightlog.engine.notation import names
from fightlog.engine.notation.forms import form_of
from fightlog.engine.refereeing.desk import refuse
from fightlog.engine.rules.book import rule
from fightlog.projections.state import State

SEAT = rule(
    "log.player", "A player acts only for their own fighter, with no GM verbs or options.", standing="house"
)
GM = "GM"


def player_of(state: State, by: str | None) -> str | None:
    """The fighter whose player that is, or None for the GM."""
    return None if by is None or by.upper() == GM else names.fighter(state, by)


def check_seat(command: Declaration, player: str) -> None:
    if isinstance(command, Together):
        refuse(SEAT, f"{player}'s player can act only for {player}.")
    form = form_of(type(command))
    if not command.players:
        refuse(SEAT, f"Only the GM can declare `{form.verb}`.")
    if (getattr(command, "who", "") or getattr(command, "by", "")) != player:
        refuse(SEAT, f"{player}'s player can act only for {player}.")
    for slot in form.slots:
        value = getattr(command, slot.name)
        if "gm" in slot.marks and value != slot.default:
            refuse(SEAT, f"Only the GM can give {slot.key}.")
        for inner in value if slot.many else (value,):
            if isinstance(inner, Declaration):
                check_seat(inner, player)
