"""Putting a stunt part of the way through a move."""

from collections.abc import Sequence

from fightlog.engine.commands.base import Declaration, within
from fightlog.engine.commands.combat import Attack
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Rule
from fightlog.engine.kernel.stack import action_of, replan
from fightlog.engine.rules.attack.declaring import VERBS
from fightlog.engine.rules.martial.options.spellings import SPELLINGS, spell_out
from fightlog.events.copying import but
from fightlog.events.frames import Pace, Step, Strike, Stunt, TakeOff, Walk

# The options that shape a move, each with its rule.
SHAPING: dict[str, Rule] = {}


def as_meant(r: Referee, command: Declaration) -> Declaration:
    """With a flag in place of a technique's name."""
    return spell_out(r, command) if isinstance(command, Attack) and command.technique else command


@hooks.DECLARING.attach(place=-1)
def check_own_line(r: Referee, command: Declaration) -> None:
    """The movement is planned with the maneuver, so nothing later or nested can add to it."""
    for each in within(command):
        if isinstance(each, Attack) and (each is not command or type(each) not in VERBS):
            named = SPELLINGS.get(each.technique) if each.technique not in r.state.techniques else None
            keys = (*each.extras, named.flag.key if named and named.flag else "")
            for key in filter(SHAPING.__contains__, keys):
                r.stop(
                    SHAPING[key], f"`{key}` goes on a move or an attack itself, on the fighter's own turn."
                )


def legs(r: Referee, who: str) -> list[Walk]:
    """The movement that comes before any attack."""
    steps = action_of(r, who).steps
    end = next((at for at, step in enumerate(steps) if isinstance(step, Strike)), len(steps))
    return [step for step in steps[:end] if isinstance(step, Walk)]


def length_of(walk: Walk) -> int:
    return len(walk.paces) or walk.yards


def length(r: Referee, who: str) -> int:
    return sum(map(length_of, legs(r, who)))


def paces(r: Referee, who: str) -> list[Pace]:
    return [pace for walk in legs(r, who) for pace in walk.paces]


def insert(r: Referee, who: str, hexes: int, *added: Step) -> None:
    """Pause the move after so many hexes, for those steps."""
    steps = list(action_of(r, who).steps)
    for at, step in enumerate(steps):
        if isinstance(step, Strike) or (isinstance(step, Walk) and hexes < length_of(step)):
            steps[at : at + 1] = _cut(step, hexes, added)
            break
        hexes -= length_of(step) if isinstance(step, Walk) else 0
    else:
        steps += added
    replan(r, who, steps)


def _cut(step: Step, hexes: int, added: Sequence[Step]) -> list[Step]:
    if not hexes or not isinstance(step, Walk):
        return [*added, step]
    ending = [] if step.partial else [but(step, paces=(), yards=0)]
    return [_part(step, 0, hexes), *added, _part(step, hexes, length_of(step)), *ending]


def _part(walk: Walk, start: int, end: int) -> Walk:
    yards = 0 if walk.paces else end - start
    return but(walk, paces=walk.paces[start:end], yards=yards, facing=None, length=end - start, partial=True)


def shorten(r: Referee, who: str, hexes: int) -> None:
    """End the move after so many more hexes, and give up what lay beyond. An attack is still tried."""
    if hexes >= length(r, who):
        return
    steps = action_of(r, who).steps
    last = max(at for at, step in enumerate(steps) if any(step is walk for walk in legs(r, who)))
    kept: list[Step] = []
    for step in steps[: last + 1]:
        if hexes and isinstance(step, Walk):
            going = min(hexes, length_of(step))
            kept.append(but(_part(step, 0, going), partial=going < hexes))
            hexes -= going
        elif hexes:
            kept.append(step)
    replan(r, who, (*kept, *(step for step in steps[last + 1 :] if not isinstance(step, Stunt | TakeOff))))


def go_through(r: Referee, who: str, foe: str, yards: int) -> None:
    """With no map: toward the foe for so many yards, where the move has a pause, and away from there on."""
    steps, before = list(action_of(r, who).steps), legs(r, who)
    for at, step in enumerate(steps):
        if isinstance(step, Walk) and any(step is walk for walk in before):
            closer, away = (tuple(name for name in way if name != foe) for way in (step.closer, step.away))
            closer, away = ((*closer, foe), away) if yards > 0 else (closer, (*away, foe))
            steps[at], yards = but(step, closer=closer, away=away), yards - step.yards
    replan(r, who, steps)
