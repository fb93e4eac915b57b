"""A whole side from an earlier log, as the declarations that bring each fighter in and fill their hands."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from fightlog.engine.commands.including import Include
from fightlog.engine.commands.setup import Hold, Join
from fightlog.engine.errors import Breach, Invalid, Refused, Unreadable
from fightlog.engine.fight import Fight
from fightlog.engine.formats.files import character_in
from fightlog.engine.rules.setup.joining import beside
from fightlog.events.copying import but
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, State
from fightlog.projections.timeline import timeline_in


def bring_side(fight: Fight, command: Include, path: Path) -> None:
    timeline = timeline_in(path)
    living, dead = _members(timeline.state, command)
    for index, fighter in enumerate(living):
        character = character_in(timeline, fighter.name, command.file, path)
        if not index:
            left = (f"{name} is dead, and does not come back with the side." for name in dead)
            character = but(character, left_out=(*character.left_out, *left))
        at = beside(fight.state, command.at) if command.at and index else command.at
        stated = {name: getattr(character.stance_sheet, name) for name in character.stated}
        join = Join(fighter.name, from_=command.file, character=character, at=at, mook=fighter.mook, **stated)
        try:
            for declaration in (join, *_holds(timeline.state, fighter)):
                fight.declare(declaration, folder=None)
        except Refused as error:
            where = f"{fighter.name}, from {command.file}"
            raise Refused([Breach(each.rule, f"{where}: {each.reason}") for each in error.breaches]) from None


def _members(state: State, command: Include) -> tuple[list[Fighter], list[str]]:
    """Those who come back, and the names of the dead."""
    sides = dict.fromkeys(fighter.side for fighter in state.fighters.values())
    if not sides:
        raise Unreadable(f"There is no fighter in {command.file}.")
    if not command.side:
        raise Invalid(f"{command.file} is a log, so say which side= comes back: {', '.join(sides)}.")
    if slug(command.side) not in sides:
        raise Invalid.unknown(f"side in {command.file} called", command.side, sides)
    members = [fighter for fighter in state.fighters.values() if fighter.side == slug(command.side)]
    living = [fighter for fighter in members if fighter.status != "dead"]
    if not living:
        raise Unreadable(f"All of the side {command.side} are dead in {command.file}.")
    return living, [fighter.name for fighter in members if fighter.status == "dead"]


def _holds(state: State, fighter: Fighter) -> Iterator[Hold]:
    """Between fights there is time to ready what was in hand and unready."""
    held = Counter(
        Hold(
            fighter.name,
            item.name,
            hands=item.hands,
            grip=item.grip,
            reach=item.reach,
            half_sword=item.half_sword,
            loaded=bool(item.loaded),
        )
        for item in state.owned_by(fighter)
        if item.hands and not item.gear.natural
    )
    return (but(hold, count=count if count > 1 else None) for hold, count in held.items())
