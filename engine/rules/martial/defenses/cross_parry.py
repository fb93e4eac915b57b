"""Cross Parry: two weapons in one parry."""

from fightlog.engine.commands.combat import ActiveDefense, Parry
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.defense import defense_scores
from fightlog.engine.rules.defense.defense_scores import AGAINST
from fightlog.engine.rules.martial.defenses.shared import DefenseTechnique
from fightlog.events.copying import but
from fightlog.events.frames import Hit
from fightlog.events.stunts import WeaponsCrossed
from fightlog.projections.state import Fighter, Item, State

CROSS = rule(
    "parry.cross",
    "Cross Parry: with a weapon in each hand, the better Parry +{bonus}. They weigh as one two-handed "
    "weapon, and can meet a flail even if they are fencing weapons. Neither parries again that turn.",
    "MA121",
    "reading",
    bonus=Number(2),
)


def _pair(state: State, fighter: Fighter) -> list[Item]:
    """One weapon from each hand that has one of its own."""
    return list(
        {item.hands: item for item in state.held_by(fighter) if defense_scores.parry_mode(item)}.values()
    )


_TECHNIQUE = DefenseTechnique(
    "Cross Parry",
    CROSS,
    VerbOption(Parry, "cross", 2, picker="Technique", place=32),
    lambda state, fighter: len(_pair(state, fighter)) == 2,
)


@hooks.GUARDING.attach()
def cross(r: Referee, command: ActiveDefense, hit: Hit) -> tuple[Item, Score] | None:
    if not isinstance(command, Parry) or not _TECHNIQUE.used_in(command):
        return None
    fighter = r[command.who]
    pair = _pair(r.state, fighter)
    if len(pair) != 2:
        r.stop(CROSS, f"A Cross Parry needs a weapon that can parry in each of {fighter.name}'s hands.")
    if command.forearm or (command.with_ and wielding.find(r, fighter.name, command.with_) not in pair):
        r.stop(CROSS, f"A Cross Parry is made with the two weapons in {fighter.name}'s hands.")
    flail = AGAINST(-AGAINST[r.state].flail * ("flail" in hit.nature), "against a flail")
    rigid = but(hit, nature=tuple(word for word in hit.nature if word != "flail"))
    scores = [
        defense_scores.parry(r, fighter, item, rigid, recovered=command.rapid_recovery) for item in pair
    ]
    item, score = max(zip(pair, scores, strict=True), key=lambda each: r.target(each[1]))
    both = but(item, hands="both", gear=but(item.gear, weight=sum(each.gear.weight for each in pair)))
    return both if r.applies(CROSS) else item, score.plus([flail, CROSS(CROSS[r.state].bonus, "Cross Parry")])


@hooks.COMMITTING.attach()
def tie_up_both(r: Referee, command: ActiveDefense, hit: Hit, score: Score) -> Score:
    if _TECHNIQUE.used_in(command):
        pair = tuple(item.id for item in _pair(r.state, r[command.who]))
        r.impose(WeaponsCrossed(command.who, pair, rule=CROSS.id))
    return score


@hooks.PARRYING.attach()
def check_not_spent(r: Referee, fighter: Fighter, item: Item) -> None:
    if item.id in fighter.turn.crossed:
        r.refuse(CROSS, f"The {item.title} made a Cross Parry, and cannot parry until next turn.")
