"""Peripheral Vision, 360° Vision and One Eye."""

from collections.abc import Iterator

from fightlog.engine.commands.combat import ActiveDefense
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, Rule, rule
from fightlog.engine.rules.attack.attack_scores import IMPAIRED
from fightlog.engine.rules.basics.traits import level_of
from fightlog.engine.rules.defense.defense_modifiers import ARC
from fightlog.events.copying import but
from fightlog.events.frames import Hit
from fightlog.events.rolls import Modifier
from fightlog.events.words import Defense, slug
from fightlog.projections.state import Fighter, State

PERIPHERAL = rule(
    "trait.peripheral-vision",
    "Peripheral Vision defends the sides at no penalty and the back at -{back}, and attacks to the sides.",
    "B74",
    back=Number(2),
)
ALL_ROUND = rule(
    "trait.360-vision", "360° Vision defends every side at no penalty, and attacks to the sides.", "B34"
)
ONE_EYE = rule(
    "trait.one-eye",
    "One Eye is -{dx} on attacks and feats of DX, or -{unaimed} on a ranged attack with no Aim. Losing the "
    "other eye blinds.",
    "B147",
    dx=Number(1),
    unaimed=Number(3),
)

_ALL_ROUND = (slug("360° Vision"), "360-vision", "360-degree-vision")
_FEATS_OF_DX = ("acrobatics", "balance", "draw-bow", "fast-draw", "flip", "reach-weapon", "snatch")


@hooks.TRAITS.attach()
def eyes() -> tuple[str, ...]:
    return (*_ALL_ROUND, "peripheral-vision", "one-eye")


@hooks.WIDE_SIGHT.attach()
def wide_sight(state: State, fighter: Fighter) -> Rule | None:
    if any(level_of(state, fighter, name) for name in _ALL_ROUND):
        return ALL_ROUND
    return PERIPHERAL if level_of(state, fighter, "peripheral-vision") else None


@hooks.TO_MEET.attach(place=49)
def seen_coming(state: State, fighter: Fighter, defense: Defense, hit: Hit | None) -> Iterator[Modifier]:
    if hit and hit.arc != "front" and (sight := wide_sight(state, fighter)):
        if sight is ALL_ROUND:
            yield ALL_ROUND(ARC[state].penalty, "360° Vision")
        else:
            left = PERIPHERAL[state].back if hit.arc == "back" else 0
            yield PERIPHERAL(ARC[state].penalty - left, "Peripheral Vision")


@hooks.COMMITTING.attach()
def nothing_to_offset(r: Referee, command: ActiveDefense, hit: Hit, score: Score) -> Score:
    if r.applies(ARC):
        return score
    kept = (each for each in score.modifiers if each.rule not in (PERIPHERAL.id, ALL_ROUND.id))
    return but(score, modifiers=tuple(kept))


@hooks.TO_HIT.attach(place=53)
def no_depth(state: State, attempt: Attempt) -> Iterator[Modifier]:
    fighter, ranged = attempt.attacker, attempt.mode.ranged
    if not level_of(state, fighter, "one-eye"):
        return
    lost, hurt = sum(part.endswith("eye") for part in fighter.crippled), IMPAIRED[state]
    if lost == 1:
        yield ONE_EYE((hurt.ranged if ranged else hurt.melee) - hurt.blind, "no other eye")
    elif not lost:
        aimed = fighter.last.aim and fighter.last.aim.target == attempt.target.name
        yield ONE_EYE(-(ONE_EYE[state].unaimed if ranged and not aimed else ONE_EYE[state].dx), "One Eye")


@hooks.TO_OTHER_ROLLS.attach(place=51)
def clumsy(state: State, fighter: Fighter, purpose: str) -> Iterator[Modifier]:
    if purpose in _FEATS_OF_DX and level_of(state, fighter, "one-eye"):
        yield ONE_EYE(-ONE_EYE[state].dx, "One Eye")
