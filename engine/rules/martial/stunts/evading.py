"""Evading: getting past a foe who is in the way, and the weapon that they may put in it."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import Annotated, Literal

from fightlog.engine.commands.base import Bare, Declaration, Maneuver
from fightlog.engine.commands.combat import Attack, Move
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.errors import Ambiguous
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.kernel.stack import runs
from fightlog.engine.rules import offers
from fightlog.engine.rules.basics import hexes
from fightlog.engine.rules.basics.battlefield import arc_to, foes_of, hexes_of
from fightlog.engine.rules.basics.fighters import DOWN, dexterity, hindrances
from fightlog.engine.rules.basics.technique_levels import learnable
from fightlog.engine.rules.martial.options.spellings import SPELLINGS, Spelling
from fightlog.engine.rules.martial.stunts import course, obstructing
from fightlog.engine.rules.movement import walking
from fightlog.events.copying import but
from fightlog.events.frames import Evasion
from fightlog.events.stunts import EvasionTried
from fightlog.events.words import Arc
from fightlog.projections.state import Fighter, State

EVADE = rule(
    "move.evade",
    "Passing through a foe takes a win in a contest of DX: -{upright} if they stand, -{kneeling} if they "
    "kneel or sit, +{lying} if they are down; +{side} from their side, +{back} from behind. Otherwise the "
    "move stops short of them.",
    "B368",
    upright=Number(5),
    kneeling=Number(2),
    lying=Number(5),
    side=Number(2),
    back=Number(5),
)
TECHNIQUE = rule(
    "technique.evade",
    "Evade replaces DX in that contest. It starts at Acrobatics or Judo, and can be learned up to +{cap}.",
    "MA71",
    cap=Number(5),
)
_EVADE = learnable("Evade", TECHNIQUE, "Acrobatics", "Judo")

# A bare `evade` is for whoever is in the way. No fighter can have this name.
_WHOEVER = "*"
_Foe = Annotated[str, "fighter", Bare(_WHOEVER)]
_FLAG = VerbOption(Move, "evade", 2, _Foe)
SPELLINGS["evade"] = Spelling(EVADE, Attack, VerbOption(Attack, "evade", 2, _Foe))
VerbOption(Move, "technique", 2, Literal["evade"], "Technique")
_ARC = VerbOption(Move, "arc", 2, Annotated[Literal[Arc, "side"], "map"])
course.SHAPING["evade"] = EVADE


def _named(command: Declaration) -> str:
    """Whom the line evades, if anyone."""
    if not command.extras or not isinstance(command, Move | Attack):
        return ""
    return command.extras.get("evade", _WHOEVER if command.extras.get("technique") == "evade" else "")


def _candidates(state: State, command: Maneuver) -> list[Fighter]:
    return [
        foe for foe in foes_of(state, state.fighters[command.who]) if _named(command) in (_WHOEVER, foe.name)
    ]


@hooks.DECLARING.attach()
def check_line(r: Referee, command: Declaration) -> None:
    if isinstance(command, Move) and _ARC.of(command) and not _named(command):
        r.stop(EVADE, "On a move, arc= says where `evade` comes at the foe from.")


@walking.ALLOWING.attach()
def open_the_way(r: Referee, command: Maneuver, allowance: walking.Allowance) -> walking.Allowance:
    if not _named(command):
        return allowance
    return but(allowance, passing=tuple(foe.name for foe in _candidates(r.state, command)))


@hooks.DECLARED.attach()
def plan_evasions(r: Referee, command: Declaration) -> None:
    command = course.as_meant(r, command)
    if not _named(command):
        return
    assert isinstance(command, Move | Attack)
    who, foes = command.who, _candidates(r.state, command)
    if not foes:
        r.stop(EVADE, f"Only a foe who is still fighting can be evaded, and {who} has named none.")
    if not course.length(r, who):
        r.stop(EVADE, f"Evading is part of a move. Say where {who} goes, with path=, to= or yards=.")
    given = command.arc if isinstance(command, Attack) else _ARC.of(command)
    arc: Arc | None = "left" if given == "side" else given
    if r[who].at is None:
        if foes[1:]:
            raise Ambiguous(f"Whom does {who} evade?", [f"evade={foe.name}" for foe in foes])
        _plan_without_map(r, r[who], Evasion(foes[0].name, arc))
        return
    route = [pace.to for pace in course.paces(r, who)]
    met = [(gone, foe) for gone, at in enumerate(route) for foe in foes if at == foe.at]
    if not met:
        r.stop(EVADE, f"{who}'s path goes through no hex of {' or '.join(foe.name for foe in foes)}.")
    for gone, foe in met:
        course.insert(r, who, gone, Evasion(foe.name, arc))
    for gone, at in enumerate(route[:-1], 1):
        if any(at in hexes_of(foe) for foe in foes):
            # A move that starts in a foe's hex is free to leave it.
            course.insert(r, who, gone)


def _plan_without_map(r: Referee, fighter: Fighter, step: Evasion) -> None:
    """Where the distance is given, the move closes it, and then opens it again on the far side."""
    who, apart = fighter.name, fighter.apart.get(step.foe)
    course.insert(r, who, max(0, (apart or 0) - 1), step)
    if apart is None:
        return
    if course.length(r, who) < apart:
        r.stop(EVADE, f"{step.foe} is {apart} yards away. Give yards={apart} or more, to get that far.")
    course.insert(r, who, apart)
    course.go_through(r, who, step.foe, apart)


def _score(r: Referee, fighter: Fighter, foe: Fighter, arc: Arc) -> Score:
    numbers, plain = EVADE[r.state], dexterity(r.state, fighter, acting=True)
    trained = _EVADE.best(r.state, fighter) if r.applies(TECHNIQUE) else None
    score = max(plain, trained.plus(hindrances(r.state, fighter)), key=r.target) if trained else plain
    low = foe.posture in ("kneeling", "sitting")
    posture = numbers.lying if foe.posture in DOWN else -numbers.kneeling if low else -numbers.upright
    where = "back" if arc == "back" else "" if arc == "front" else "side"
    return score.plus(
        [
            EVADE(posture, f"{foe.name} is {foe.posture}"),
            EVADE(numbers[where] if where else 0, f"from the {where}"),
        ]
    )


@runs(Evasion)
def run_evasion(r: Referee, who: str, step: Evasion) -> None:
    fighter, foe = r[who], r[step.foe]
    on_the_way = fighter.turn.maneuver != "move"
    if foe.status != "fighting" or not r.applies(EVADE) or (on_the_way and r.dice is None):
        return
    arc = step.arc or arc_to(foe, fighter)
    if arc == "front" and not step.met_with and obstructing.offer(r, who, step):
        return
    weapon = r.item(step.met_with) if step.met_with else None
    theirs = obstructing.begin(r, foe, who, weapon) if weapon else dexterity(r.state, foe)
    with r.incidentally() if on_the_way else nullcontext():
        won = r.contest(who, _score(r, fighter, foe, arc), foe.name, theirs, EVADE)
    r.emit(EvasionTried(who, foe.name, won > 0, rule=EVADE.id))
    if won <= 0:
        course.shorten(r, who, 0)
    if won < 0 and weapon:
        obstructing.strike(r, foe.name, weapon, who)


@offers.ON_TURN.attach(place=4)
def offer_evasions(state: State, fighter: Fighter) -> Iterator[Declaration]:
    if _EVADE.learned(fighter) is None:
        return
    for name in offers.near_foes(state, fighter):
        here, there = fighter.at, state.fighters[name].at
        if here is None or there is None:
            yield Move(fighter.name, yards=fighter.apart.get(name, 1) + 1, extras=_FLAG.given(name))
        elif here != there:
            beyond = hexes.neighbor(there, hexes.toward(here, there))
            yield Move(fighter.name, to=beyond, extras=_FLAG.given(name))
