"""A fighter's portrait, which no rule reads."""

from fightlog.engine.commands.setup import Portrait
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.stack import handles
from fightlog.events.setup import PortraitSet


@handles(Portrait)
def set_portrait(r: Referee, command: Portrait) -> None:
    r.emit(PortraitSet(command.who, command.picture and command.picture.named()))
