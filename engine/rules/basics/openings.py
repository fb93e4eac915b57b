"""The opening that a successful defense leaves, for a move that must follow one."""

from fightlog.events.combat import DefenseMade
from fightlog.projections.state import Fighter


def defenses_against(fighter: Fighter, foe: str) -> list[DefenseMade]:
    """Those that stopped an attack by that foe, between the fighter's last turn and this one."""
    return [made for made in fighter.last.stopped if made.attacker == foe]


def parries_against(fighter: Fighter, foe: str) -> list[str]:
    """What each such parry was made with: an item's id, or a word for a bare hand."""
    return [made.item for made in defenses_against(fighter, foe) if made.defense == "parry"]
