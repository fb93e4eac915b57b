"""Beat: batter one defense aside by strength."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeGuard

from fightlog.engine.commands.base import Bare
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules.attack import feints
from fightlog.engine.rules.basics.fighters import GRAPPLED, SHOCK, hold_between, strength
from fightlog.engine.rules.basics.openings import defenses_against
from fightlog.engine.rules.martial.options.feint import based_on, kind_of_feint
from fightlog.events.combat import Feinted
from fightlog.events.copying import but
from fightlog.events.frames import Hit
from fightlog.events.rolls import Modifier
from fightlog.events.words import Defense
from fightlog.projections.state import Fighter, Item, State

BEAT = rule(
    "option.beat",
    "Beat: an ST-based feint, after a parry or block by either side or in a grapple. It is resisted DX- or "
    "ST-based, and lowers that one defense against everyone through your next turn.",
    "MA100",
)
_FLAG = kind_of_feint("Beat", BEAT, Annotated[Literal["parry", "block", "dodge", "yes"], Bare("yes")])


def _contacts(state: State, fighter: Fighter, foe: Fighter) -> Iterator[tuple[Defense, str]]:
    """The foe's defenses that can be beaten, each with its item. No item stands for any."""
    for made in reversed((*foe.last.stopped, *foe.turn.stopped)):
        if made.attacker == fighter.name and made.item in foe.held:
            yield made.defense, made.item
    met_with = [made.item for made in defenses_against(fighter, foe.name) if made.defense != "dodge"]
    for id in reversed(foe.turn.attacked_with if met_with else ()):
        if id in foe.held:
            yield "block" if state.items[id].gear.db else "parry", id
        elif not set(met_with).isdisjoint(fighter.held) and (
            id not in state.items or state.items[id].gear.natural
        ):
            yield "parry", id
    if hold_between(state, fighter.name, foe.name) or hold_between(state, foe.name, fighter.name):
        yield from (("dodge", ""), ("parry", ""), ("block", ""))


def _beaten(state: State, attempt: Attempt) -> tuple[Defense, str] | None:
    contacts = _contacts(state, attempt.attacker, attempt.target)
    return next((each for each in contacts if _FLAG.on(attempt.strike) in ("yes", each[0])), None)


@hooks.CHECKING.attach()
def check_contact(r: Referee, attempt: Attempt) -> None:
    asked = _FLAG.on(attempt.strike)
    if asked and attempt.strike.kind == "feint" and not _beaten(r.state, attempt):
        who, foe = attempt.attacker.name, attempt.target.name
        what = "A Beat" if asked == "yes" else f"A Beat on the {asked}"
        r.refuse(
            BEAT, f"{what} needs contact: a parry or block just now between {who} and {foe}, or a grapple."
        )


def _by_strength(r: Referee, fighter: Fighter, score: Score) -> Score:
    lead = strength(r.state, fighter, r.waived) - fighter.sheet.dx
    return based_on(score, BEAT, "ST", lead, SHOCK, GRAPPLED)


@feints.MAKING.attach()
def make(r: Referee, attempt: Attempt, score: Score) -> Score:
    return _by_strength(r, attempt.attacker, score) if _FLAG.on(attempt.strike) else score


@feints.RESISTING.attach()
def resist(r: Referee, attempt: Attempt, scores: list[Score]) -> list[Score]:
    if not _FLAG.on(attempt.strike):
        return scores
    return [*scores, *(_by_strength(r, attempt.target, score) for score in scores)]


@feints.FOOLING.attach()
def beat_down(r: Referee, attempt: Attempt, outcome: Feinted) -> Feinted:
    if not (asked := _FLAG.on(attempt.strike)):
        return outcome
    defense, item = _beaten(r.state, attempt) or ("parry" if asked == "yes" else asked, "")
    return but(outcome, beaten=defense, item=item)


def _worst(state: State, fighter: Fighter, defense: Defense, item: str = "") -> Modifier:
    """`item` matters only to a parry. Several Beats do not add up."""

    def counts(beat: Feinted | None) -> TypeGuard[Feinted]:
        if beat is None or (beat.target, beat.beaten) != (fighter.name, defense):
            return False
        return not item or beat.item in ("", item)

    penalties = [
        beat.penalty
        for other in state.fighters.where(lambda each: counts(each.turn.feint) or counts(each.last.feint))
        for beat in (other.turn.feint, other.last.feint if state.turn == other.name else None)
        if counts(beat)
    ]
    return BEAT(-max(penalties, default=0), "Beat")


@hooks.TO_PARRY.attach()
def on_a_parry(state: State, fighter: Fighter, item: Item, hit: Hit | None) -> Iterator[Modifier]:
    yield _worst(state, fighter, "parry", item.id)


@hooks.TO_MEET.attach()
def on_the_others(state: State, fighter: Fighter, defense: Defense, hit: Hit | None) -> Iterator[Modifier]:
    if defense != "parry":
        yield _worst(state, fighter, defense)
