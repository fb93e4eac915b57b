"""`technique=NAME` for a technique that is really a verb or an option, and offering it when learned."""

from collections.abc import Callable, Iterator
from typing import get_args

from attrs import asdict

from fightlog.engine.commands.base import Bare, Declaration
from fightlog.engine.commands.combat import Attack
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Rule
from fightlog.engine.rules import offers
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.technique_levels import learned_level
from fightlog.engine.rules.readiness.choosing import modes_in_hand
from fightlog.events.copying import but
from fightlog.events.freezing import frozen
from fightlog.projections.state import Fighter, State


@frozen
class Spelling:
    """`objection` says why the fighter cannot name it now, if so. `offered_with` is what must be learned."""

    rule: Rule
    verb: type[Attack] = Attack
    flag: VerbOption | None = None
    objection: Callable[[Fighter], str] | None = None
    offered_with: tuple[str, ...] = ()


SPELLINGS: dict[str, Spelling] = {}


def flagged(command: Attack, flag: VerbOption) -> Attack:
    bare = next((str(mark.value) for mark in get_args(flag.kind) if isinstance(mark, Bare)), "True")
    return command if flag.of(command) else but(command, extras=command.extras.put(flag.key, bare))


@techniques.SPELLED.attach()
def names() -> list[str]:
    return list(SPELLINGS)


@hooks.REWORDING.attach(place=-10)
def spell_out(r: Referee, command: Attack) -> Attack:
    name = command.technique
    # A GM's or a pack's own technique of that name is meant instead.
    if name not in SPELLINGS or name in techniques.known(r.state):
        return command
    spelling = SPELLINGS[name]
    if spelling.objection and (reason := spelling.objection(r[command.who])):
        r.refuse(spelling.rule, reason)
    command = but(command, technique="")
    if not isinstance(command, spelling.verb):
        if type(command) is not Attack:
            r.stop(spelling.rule, f"{name} goes with {spelling.verb.kind}, not {command.kind}.")
        command = spelling.verb(**asdict(command, recurse=False))
    return flagged(command, spelling.flag) if spelling.flag else command


@offers.ON_TURN.attach(place=2)
def offer_what_is_learned(state: State, fighter: Fighter) -> Iterator[Declaration]:
    for name, spelling in SPELLINGS.items():
        if any(learned_level(fighter, each) is not None for each in spelling.offered_with):
            for foe in offers.near_foes(state, fighter):
                for weapon, mode in _means(state, fighter, spelling):
                    yield Attack(fighter.name, foe, technique=name, with_=weapon, mode=mode)


def _means(state: State, fighter: Fighter, spelling: Spelling) -> Iterator[tuple[str, str]]:
    for item in offers.one_of_each(state.held_by(fighter)) or [wielding.LIMB_ITEMS["punch"]]:
        modes = modes_in_hand(item)
        for mode in modes if modes[1:] and spelling.verb is Attack else [""]:
            yield item.name, mode
