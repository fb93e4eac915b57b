"""What a strike does to the defenses of either side: a spin before it, and a spoiled guard after."""

from collections.abc import Iterator

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attempt import Attempt
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.rules.attack import attack_scores
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.fighters import best_of, dexterity, hindrances
from fightlog.events.combat import GuardSpoiled, Retreated
from fightlog.events.frames import Hit
from fightlog.events.rolls import Modifier
from fightlog.projections.state import Fighter, Item, State

SPINNING = rule(
    "technique.spinning",
    "Spinning Kick, Punch or Strike is the option of a Committed or All-Out Attack. A Quick Contest against "
    "the foe's best melee skill comes first, and its margin comes off their defense, or adds if they win.",
    "MA79",
    standing="reading",
)
GUARD = rule("technique.guard", "A Back Kick lowers your own defenses until your next turn.", "B230")
JARS = rule(
    "technique.jars",
    "An Axe Kick's good attack roll lowers the foe's later parries until their turn.",
    "MA67",
)
STUMBLE = rule(
    "technique.stumble", "After a Stamp Kick misses, roll DX or lose your retreat until next turn.", "MA80"
)


def _best_melee_skill(r: Referee, fighter: Fighter) -> Score:
    scores = [best_of(fighter, *attack_scores.GRAPPLING, "Brawling", "Boxing", "Karate")]
    for item in r.state.held_by(fighter):
        scores += [wielding.skill_with(r.state, fighter, item, mode) for mode in wielding.current_modes(item)]
    return max(scores, key=r.target).plus(hindrances(r.state, fighter, acting=False))


@hooks.LEADING_IN.attach()
def spin(r: Referee, attempt: Attempt, score: Score) -> Iterator[Modifier]:
    fighter, foe, form = attempt.attacker, attempt.target, attempt.technique
    if form and form.spinning and r.applies(SPINNING):
        r.check_can_try(fighter.name, r.target(score))
        mine = attack_scores.skill_in(r, attempt).plus(hindrances(r.state, fighter))
        with r.incidentally():
            margin = r.contest(fighter.name, mine, foe.name, _best_melee_skill(r, foe), SPINNING)
        yield SPINNING(-margin, form.name)


@hooks.ROLLED_TO_HIT.attach()
def spoil_guards(r: Referee, attempt: Attempt, succeeded: bool) -> None:
    who, form = attempt.attacker.name, attempt.technique
    if form is None:
        return
    if form.guard:
        r.impose(GuardSpoiled(who, form.name, "defenses", form.guard, rule=GUARD.id))
    if form.jars and succeeded:
        r.impose(GuardSpoiled(attempt.target.name, form.name, "parries", form.jars, rule=JARS.id))
    at_risk = form.stumble and not succeeded and r.applies(STUMBLE)
    if at_risk and not r.roll(who, "balance", dexterity(r.state, r[who], acting=True), STUMBLE).succeeded:
        r.emit(GuardSpoiled(who, form.name, "retreat", rule=STUMBLE.id))


def _once_each(spoiled: list[GuardSpoiled]) -> list[tuple[int, str]]:
    """Two blows of one technique do no more than one."""
    return list(dict.fromkeys((each.modifier, f"after a {each.technique}") for each in spoiled))


@hooks.TO_DEFEND.attach()
def lowered_guard(state: State, fighter: Fighter) -> Iterator[Modifier]:
    if fighter.turn.spoiled:
        spoiled = [each for each in fighter.turn.spoiled if each.what == "defenses"]
        yield from (GUARD(*each) for each in _once_each(spoiled))


@hooks.TO_PARRY.attach()
def jarred_arm(state: State, fighter: Fighter, item: Item, hit: Hit | None) -> Iterator[Modifier]:
    if spoiled := [each for each in fighter.turn.spoiled if each.what == "parries"]:
        is_that_blow = hit and hit.strike.technique == spoiled[-1].technique and hit.margin >= 0
        yield from (JARS(*each) for each in _once_each(spoiled[:-1] if is_that_blow else spoiled))


@hooks.after(Retreated)
def check_footing(r: Referee, event: Retreated) -> None:
    for each in r[event.who].turn.spoiled:
        if each.what == "retreat":
            r.refuse(STUMBLE, f"{event.who} stumbled in a {each.technique}, and cannot {event.how} yet.")
