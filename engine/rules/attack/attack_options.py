"""What all the options on an attack share. The options themselves are in options/."""

from typing import Any, Literal

from attrs import frozen

from fightlog.engine.commands.combat import Attack
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import Setting, rule
from fightlog.engine.rules.basics.traits import check_option
from fightlog.engine.rules.injury import fatigue
from fightlog.events.frames import Strike

SCOPE = rule(
    "option.scope",
    "A melee option goes with any attacking maneuver or feint, but not a ranged attack.",
    "MA109",
)

RANGED = ("throw", "shoot")

Mark = Literal[
    "melee",  # not for a ranged attack
    "lasting",  # belongs to the whole maneuver, and so outlasts a `then=`
    "rapid",  # goes only on the attacks of a Rapid Strike
    "paired",  # makes two strikes of one, each of which keeps to its own hand
    "feinting",  # stays on the feint of an All-Out Attack (Feint)
    "swing",  # a swing of its own, in place of the weapon's mode
    "off-point",  # does not strike with the point
    "long",  # reaches as an All-Out Attack (Long) does
    "wild",  # is a Wild Swing, wherever the foe stands
    "moving",  # makes the maneuver a Move and Attack
    "steady",  # has no penalty or cap for Move and Attack
]


@frozen(kw_only=True)
class AttackOption(VerbOption):
    """One that each strike carries, as `key` or `key=value`. With its `setting` off, it is refused."""

    setting: Setting | None = None
    marks: tuple[Mark, ...] = ()

    def __attrs_post_init__(self) -> None:
        VerbOption.__attrs_post_init__(self)
        _OPTIONS[self.key] = self

    def on(self, strike: Strike) -> Any:
        """What the strike gives it, or None."""
        for word in strike.options:
            key, _, value = word.partition("=")
            if key == self.key:
                return self.read(value) if value else True
        return None


_OPTIONS: dict[str, AttackOption] = {}


def flags_of(command: Attack) -> tuple[str, ...]:
    given = [(each.place, key, value) for key, each in _OPTIONS.items() if (value := each.of(command))]
    return tuple([key if value is True else f"{key}={value}" for _, key, value in sorted(given)])


def marked(flags: tuple[str, ...], mark: Mark) -> list[str]:
    return [flag for flag in flags if (each := _OPTIONS.get(flag.partition("=")[0])) and mark in each.marks]


def reworded(r: Referee, command: Attack) -> Attack:
    for reword in hooks.REWORDING.each(r.state):
        command = reword(r, command)
    return command


@hooks.CHECKING.attach(place=-100)
def check_allowed(r: Referee, attempt: Attempt) -> None:
    flags = attempt.strike.options
    for key in [flag.partition("=")[0] for flag in flags]:
        if key in fatigue.OFFENSIVE:
            fatigue.check_effort(r, attempt.attacker.name, key, flags)
        elif key in _OPTIONS and (setting := _OPTIONS[key].setting):
            check_option(r, setting, attempt.attacker)
    if attempt.strike.kind in RANGED and (melee_only := marked(flags, "melee")):
        r.refuse(SCOPE, f"{min(melee_only)} is for melee attacks.")
