"""What gives a hidden fighter away."""

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules.basics.battlefield import hexes_of
from fightlog.events.combat import AttackMade
from fightlog.events.frames import Step, Strike
from fightlog.events.shapes import GM_EDIT
from fightlog.events.sight import HidingChanged
from fightlog.events.turns import Moved

FOUND = rule(
    "sight.hidden",
    "A hidden fighter is revealed by attacking, being attacked, or meeting a foe in one hex. Until then "
    "they bar no foe's way, set off no foe's Wait and are in no line of fire.",
    standing="house",
    fixed="Hide them again with `gm set NAME.hidden yes`.",
)


def reveal(r: Referee, *names: str) -> None:
    for name in names:
        if name in r.state.fighters and r[name].hidden:
            r.emit(HidingChanged(name, hidden=False, rule=FOUND.id))


@hooks.PERFORMING.attach()
def break_cover(r: Referee, who: str, steps: tuple[Step, ...]) -> None:
    """Before the blow, so that it can be seen coming."""
    for step in steps:
        if isinstance(step, Strike):
            reveal(r, who, step.target)


@hooks.after(AttackMade)
def strike_unplanned(r: Referee, event: AttackMade) -> None:
    reveal(r, event.who, event.target)


@hooks.after(Moved)
def run_into(r: Referee, event: Moved) -> None:
    """A dry run meets nobody, so a move is never refused for someone whom the mover could not see."""
    if r.dice is None or event.to is None or event.rule == GM_EDIT:
        return
    mover = r[event.who]
    for other in r.state.fighters.where(lambda other: event.to in hexes_of(other)):
        met = other.side != mover.side and other.status == "fighting" and other.height == mover.height
        if met and (other.hidden or mover.hidden):
            r.confirm_legal()
            reveal(r, mover.name, other.name)
