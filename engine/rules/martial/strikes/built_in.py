"""The strikes of the books. Each says no more than a `technique` line can."""

from fightlog.engine.rules.attack.techniques import ANY_WEAPON, BY_THE_RULES
from fightlog.events.copying import but
from fightlog.events.setup import Technique
from fightlog.projections.state import State

_KARATE = ("Karate",)
_EITHER = ("Karate", "Brawling")
_AXE_KICK = Technique("axe-kick", -4, _KARATE, exclusive=True, weapon="kick", jars=-1)


def _spinning(name: str, default: int, skills: tuple[str, ...], weapon: str = "") -> list[Technique]:
    maneuvers = ("committed", "all-out")
    return [Technique(name, default, skills, (each,), True, weapon, spinning=True) for each in maneuvers]


# `adds` is on top of a punch's thr-1 or a kick's thr.
_FORMS = (
    Technique("knee-strike", -1, _EITHER, weapon="kick", limb="leg", close=True, held=-2, exposed="groin"),
    Technique("elbow-strike", -2, _EITHER, weapon="punch", limb="arm", close=True, needs="behind", aimed=-1),
    Technique("back-kick", -4, _KARATE, weapon="kick", needs="behind", aimed=-1, guard=-2),
    Technique("stamp-kick", -3, _EITHER, weapon="kick", adds=1, needs="underfoot", stumble=True),
    but(_AXE_KICK, maneuvers=("committed",), adds=1),
    but(_AXE_KICK, maneuvers=("all-out",), adds=2, per_die=1),
    *_spinning("spinning-kick", -3, _KARATE, "kick"),
    *_spinning("spinning-punch", -2, _KARATE, "punch"),
    *_spinning("spinning-strike", -2, (ANY_WEAPON,)),
    Technique(
        "head-butt",
        -1,
        _EITHER,
        weapon="punch",
        limb="head",
        close=True,
        untrained=-2,
        untrained_adds=-1,
        helm=1,
    ),
    Technique("uppercut", -1, (*_EITHER, "Boxing"), weapon="punch", adds=1, needs="upper-body"),
    Technique("exotic-hand-strike", -1, _KARATE, weapon="punch", adds=1, fragile=True),
)
STRIKES = {form.name: tuple(each for each in _FORMS if each.name == form.name) for form in _FORMS}


@BY_THE_RULES.attach(place=-1)
def strikes(state: State) -> tuple[Technique, ...]:
    return _FORMS
