"""The strikes of the books. Each says no more than a `technique` line can."""

from collections.abc import Iterator

from fightlog.engine.kernel.rulebook import Number, Rule, rule
from fightlog.engine.rules.attack.attack_scores import UNARMED
from fightlog.engine.rules.attack.techniques import ANY_WEAPON, BY_THE_RULES
from fightlog.events.setup import Technique
from fightlog.projections.state import State

_FIGURES = "It only gives a technique's figures. Waive the `technique.` rule that applies them."


def _strike(name: str, wording: str, page: str, **numbers: int) -> Rule:
    named = {key: Number(value) for key, value in numbers.items()}
    return rule(f"strike.{name}", wording, page, standing="book", fixed=_FIGURES, **named)


KNEE = _strike(
    "knee-strike",
    "Karate or Brawling -{penalty}: a kick at reach C. A foe whom you hold defends at -{held}.",
    "B232",
    penalty=1,
    held=2,
)
ELBOW = _strike(
    "elbow-strike",
    "Karate or Brawling -{penalty}: a punch's damage, behind you, with no hand. -{aimed} more if aimed.",
    "B230",
    penalty=2,
    aimed=1,
)
BACK = _strike(
    "back-kick",
    "Karate -{penalty}: a kick behind you, -{aimed} more if aimed. Your defenses are then at -{guard}.",
    "B230",
    penalty=4,
    aimed=1,
    guard=2,
)
STAMP = _strike(
    "stamp-kick", "Karate or Brawling -{penalty}: a kick at +{damage} damage.", "MA80", penalty=3, damage=1
)
AXE = _strike(
    "axe-kick",
    "Karate -{penalty}: a Committed kick at +{committed} damage, or All-Out at +{all_out} or +{per_die} per "
    "die. The foe's later parries are at -{parries}.",
    "MA67",
    penalty=4,
    committed=1,
    all_out=2,
    per_die=1,
    parries=1,
)
SPINNING = _strike(
    "spinning",
    "Spinning Kick is Karate -{kick}, Spinning Punch Karate -{punch}, and Spinning Strike a weapon skill "
    "-{weapon}.",
    "MA79",
    kick=3,
    punch=2,
    weapon=2,
)
HEAD = _strike(
    "head-butt",
    "Karate or Brawling -{penalty}: a punch's damage, +{helm} in a helm. Untrained it is DX -{untrained}, at "
    "-{weaker} damage.",
    "MA74",
    penalty=1,
    helm=1,
    untrained=2,
    weaker=1,
)
UPPERCUT = _strike(
    "uppercut",
    "Karate, Brawling or Boxing -{penalty}: a punch at +{damage} damage.",
    "MA81",
    penalty=1,
    damage=1,
)
EXOTIC = _strike(
    "exotic-hand-strike",
    "Karate -{penalty}: a punch at +{damage} damage, in which any DR can hurt the hand.",
    "MA71",
    penalty=1,
    damage=1,
)

_KARATE = ("Karate",)
_EITHER = ("Karate", "Brawling")


@BY_THE_RULES.attach(place=-3)
def kicks(state: State) -> Iterator[Technique]:
    knee, back, stamp, axe = KNEE[state], BACK[state], STAMP[state], AXE[state]
    yield Technique(
        "knee-strike",
        -knee.penalty,
        _EITHER,
        weapon="kick",
        limb="leg",
        close=True,
        held=-knee.held,
        exposed="groin",
    )
    yield Technique(
        "back-kick",
        -back.penalty,
        _KARATE,
        weapon="kick",
        needs="behind",
        aimed=-back.aimed,
        guard=-back.guard,
    )
    yield Technique(
        "stamp-kick",
        -stamp.penalty,
        _EITHER,
        weapon="kick",
        adds=stamp.damage,
        needs="underfoot",
        stumble=True,
    )
    yield Technique("kicking", -UNARMED[state].kick, _EITHER, weapon="kick")
    for maneuver, adds, per_die in (("committed", axe.committed, 0), ("all-out", axe.all_out, axe.per_die)):
        yield Technique(
            "axe-kick", -axe.penalty, _KARATE, (maneuver,), True, "kick", adds, per_die, jars=-axe.parries
        )


@BY_THE_RULES.attach(place=-2)
def short_blows(state: State) -> Iterator[Technique]:
    elbow, head, uppercut, exotic = ELBOW[state], HEAD[state], UPPERCUT[state], EXOTIC[state]
    yield Technique(
        "elbow-strike",
        -elbow.penalty,
        _EITHER,
        weapon="punch",
        limb="arm",
        close=True,
        needs="behind",
        aimed=-elbow.aimed,
    )
    yield Technique(
        "head-butt",
        -head.penalty,
        _EITHER,
        weapon="punch",
        limb="head",
        helm=head.helm,
        untrained=-head.untrained,
        untrained_adds=-head.weaker,
    )
    yield Technique(
        "uppercut",
        -uppercut.penalty,
        (*_EITHER, "Boxing"),
        weapon="punch",
        adds=uppercut.damage,
        needs="upper-body",
    )
    yield Technique(
        "exotic-hand-strike", -exotic.penalty, _KARATE, weapon="punch", adds=exotic.damage, fragile=True
    )


@BY_THE_RULES.attach(place=-1)
def spins(state: State) -> Iterator[Technique]:
    penalty = SPINNING[state]
    for maneuver in (("committed",), ("all-out",)):
        yield Technique("spinning-kick", -penalty.kick, _KARATE, maneuver, True, "kick", spinning=True)
        yield Technique("spinning-punch", -penalty.punch, _KARATE, maneuver, True, "punch", spinning=True)
        yield Technique("spinning-strike", -penalty.weapon, (ANY_WEAPON,), maneuver, True, spinning=True)
