"""Checks and contests on REF, PHY, FOR and WIL. They have no criticals."""

from collections.abc import Callable

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import THE_ROLL, Rule
from fightlog.engine.packs.stances import rest
from fightlog.engine.packs.stances.layer import STANCES, reading
from fightlog.engine.rules.gm.checks import ATTRIBUTES
from fightlog.events.rolls import Modifier, SuccessRolled
from fightlog.events.stances import Restraint
from fightlog.projections.state import Fighter

CHECK = STANCES.rule(
    "stance.check",
    "A check is at or under the attribute, with no criticals. In a contest the one reacting rolls first, "
    "and needs the better margin.",
    standing="house",
    fixed=THE_ROLL,
)

_DICE = STANCES.setting("stance-dice", "3d", "House: the dice of a check.", ("3d", "1d20"), of=CHECK)
_TIES = reading("stance-ties", "who wins a tied contest.", CHECK, ("actor", "reactor"))


_ATTRIBUTES: dict[str, Callable[[Fighter], int | None]] = {
    "REF": lambda fighter: fighter.stamina.sheet.ref if fighter.stamina else None,
    "PHY": lambda fighter: fighter.stamina.phy if fighter.stamina else None,
    "FOR": lambda fighter: fighter.stamina.sheet.for_ if fighter.stamina else None,
    "WIL": lambda fighter: fighter.stamina.sheet.wil if fighter.stamina else None,
}
ATTRIBUTES.add_all(_ATTRIBUTES, STANCES.name)


def attribute(fighter: Fighter, name: Restraint, *modifiers: Modifier) -> Score:
    return Score(name.upper(), _ATTRIBUTES[name.upper()](fighter) or 0, modifiers)


@STANCES.at(hooks.ROLLING)
def roll_as_check(r: Referee, who: str, purpose: str, score: Score, rule: Rule) -> Score | SuccessRolled:
    """Any roll on one of these attributes is a check, whichever rule asks for it."""
    if rest.is_too_deep(r, who, purpose):
        return rest.forgo(r, who, purpose, score)
    score = score.plus(rest.drowsiness(r.state, r[who], score.label))
    return _check(r, who, purpose, score, rule) if score.label in _ATTRIBUTES else score


def _check(r: Referee, who: str, purpose: str, score: Score, rule: Rule) -> SuccessRolled:
    score = r.with_gm_modifier(score)
    target = r.target(score)
    dice, sides = (1, 20) if _DICE.of(r.state) == "1d20" else (3, 6)
    total, source, serial = r.throw(who, purpose, score.label, dice, sides, target=target)
    rolled = SuccessRolled(
        who=who,
        purpose=purpose,
        label=score.label,
        total=total,
        dice=dice,
        sides=sides,
        source=source,
        serial=serial,
        modifiers=r.counted(score.modifiers),
        base=score.base,
        target=target,
        margin=target - total,
        outcome="success" if total <= target else "failure",
        rule=rule.id,
    )
    r.emit(rolled)
    return rolled


def contest(r: Referee, reactor: str, theirs: Score, actor: str, against: Score, rule: Rule) -> bool:
    """Whether the one reacting wins."""
    reaction = r.roll(reactor, "contest", theirs, rule).margin
    action = r.roll(actor, "contest", against, CHECK).margin
    return reaction > action or (reaction == action and _TIES.of(r.state) == "reactor")
