"""What the cinematic skills share: who may use one, what it costs, and the time spent on it."""

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics.armory import family
from fightlog.engine.rules.basics.traits import CINEMATIC, CINEMATIC_ON
from fightlog.engine.rules.injury.wounds import tire
from fightlog.events.cinematic import CinematicSkillUsed, FocusGathered
from fightlog.events.freezing import frozen
from fightlog.events.improvising import Improvised
from fightlog.events.rolls import Modifier
from fightlog.events.wounds import Injured
from fightlog.projections.state import Fighter, State

MASTER = rule(
    "cinematic.master",
    "A cinematic skill has no default, and needs Trained by a Master or Weapon Master.",
    "B93",
)
COST = rule(
    "cinematic.cost",
    "Each try at Breaking Blow, Flying Leap, Kiai or Power Blow costs {fp} FP.",
    "B182",
    fp=Number(1),
)
FOCUS = rule(
    "cinematic.concentration",
    "Breaking Blow, Flying Leap, Power Blow and Zen Archery are at -{none} with no Concentrate just before, "
    "at -{one} after one turn of it, and 1 better each time that the turns double. An injury takes a roll of "
    "Will-{hurt}, or the turns so far are lost.",
    "B215",
    none=Number(10),
    one=Number(5),
    hurt=Number(3),
)


@frozen
class Feat:
    tiring: bool = False
    timed: bool = False


FEATS = {
    "blind-fighting": Feat(),
    "breaking-blow": Feat(tiring=True, timed=True),
    "flying-leap": Feat(tiring=True, timed=True),
    "immovable-stance": Feat(),
    "kiai": Feat(tiring=True),
    "parry-missile-weapons": Feat(),
    "power-blow": Feat(tiring=True, timed=True),
    "pressure-points": Feat(),
    "push": Feat(),
    "zen-archery": Feat(timed=True),
}
_MASTERIES = ("trained-by-a-master", "weapon-master")


def title_of(skill: str) -> str:
    return skill.replace("-", " ").title()


def check_may_use(r: Referee, fighter: Fighter, skill: str) -> None:
    if not CINEMATIC_ON.on(r.state):
        r.refuse(CINEMATIC, f"{title_of(skill)} is cinematic, and this fight is not.")
    if not any(level > 0 and family(trait) in _MASTERIES for trait, level in fighter.traits.items()):
        r.refuse(MASTER, f"{title_of(skill)} needs Trained by a Master or Weapon Master.")


def may_use(r: Referee, fighter: Fighter, skill: str) -> bool:
    return skill in fighter.skills and r.allows(lambda scratch: check_may_use(scratch, fighter, skill))


def level_in(r: Referee, fighter: Fighter, skill: str) -> Score:
    """Objects if the fighter may not use it."""
    check_may_use(r, fighter, skill)
    if skill not in fighter.skills:
        r.stop(MASTER, f"{fighter.name} does not know {title_of(skill)}.")
    return Score(title_of(skill), fighter.skills[skill])


def for_time_taken(state: State, turns: int) -> Modifier:
    if not turns:
        return FOCUS(-FOCUS[state].none, "no concentration")
    doublings = turns.bit_length() - 1
    return FOCUS(min(0, doublings - FOCUS[state].one), f"{turns} turn{'s' * (turns > 1)} of concentration")


def pay(r: Referee, who: str, skill: str, *, left_to_gm: bool = False) -> None:
    r.emit(CinematicSkillUsed(who, skill, left_to_gm))
    if FEATS[skill].tiring:
        tire(r, who, COST[r.state].fp, COST)


@hooks.after(Improvised)
def count_concentration(r: Referee, event: Improvised) -> None:
    fighter = r[event.who]
    timed = any(FEATS.get(family(skill), Feat()).timed for skill in fighter.skills)
    if timed and fighter.turn.maneuver == "concentrate":
        r.emit(FocusGathered(event.who, fighter.last.focus + 1))


@hooks.after(Injured, place=1)
def keep_concentrating(r: Referee, blow: Injured) -> None:
    fighter = r[blow.who]
    # Last turn's count is still good until this turn's attack.
    unspent = fighter.last.focus and r.state.turn == blow.who and not fighter.turn.attacked_with
    if not (blow.hp and (fighter.turn.focus or unspent) and r.applies(FOCUS)):
        return
    score = Score("Will to keep concentrating", fighter.sheet.will, (FOCUS(-FOCUS[r.state].hurt, "injured"),))
    with r.incidentally():
        if not r.roll(blow.who, "distraction", score, FOCUS).succeeded:
            r.emit(FocusGathered(blow.who, 0, rule=FOCUS.id))
