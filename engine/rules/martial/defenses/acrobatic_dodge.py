"""Acrobatic Dodge, and the dodge that follows a stunt."""

from fightlog.engine.commands.combat import ActiveDefense, Dodge
from fightlog.engine.commands.options import VerbOption
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.martial.defenses.shared import DefenseTechnique
from fightlog.engine.rules.martial.stunts.acrobatics import STUNT, acrobatics, dodges_of, to_next_dodge
from fightlog.events.frames import Hit
from fightlog.events.stunts import StuntTried

ACROBATIC = rule(
    "defense.acrobatic-dodge",
    "Acrobatic Dodge: roll Acrobatics for +{bonus} to that dodge, or -{penalty} on a failure. It needs the "
    "skill, and is once a turn. A stunt in one's move counts as that once.",
    "B375",
    "reading",
    bonus=Number(2),
    penalty=Number(2),
)
_TECHNIQUE = DefenseTechnique(
    "Acrobatic Dodge",
    ACROBATIC,
    VerbOption(Dodge, "acrobatic", 2, picker="Technique", place=30),
    lambda state, fighter: "acrobatics" in fighter.skills,
)


@hooks.GUARDING.attach()
def check_acrobat(r: Referee, command: ActiveDefense, hit: Hit) -> None:
    if not _TECHNIQUE.used_in(command):
        return
    fighter = r[command.who]
    if "acrobatics" not in fighter.skills:
        r.refuse(ACROBATIC, f"An Acrobatic Dodge needs Acrobatics, and {fighter.name} lacks the skill.")
    if fighter.turn.stunts:
        earlier = fighter.turn.stunts[-1].stunt.replace("-", " ")
        r.refuse(
            ACROBATIC, f"An Acrobatic Dodge is once a turn, and {fighter.name}'s {earlier} was that once."
        )


@hooks.COMMITTING.attach(place=10)
def flourish(r: Referee, command: ActiveDefense, hit: Hit, score: Score) -> Score:
    if not isinstance(command, Dodge):
        return score
    who = command.who
    if _TECHNIQUE.used_in(command):
        with r.incidentally():
            worked = r.roll(who, "acrobatics", acrobatics(r.state, r[who]), ACROBATIC).succeeded
        r.emit(tried := StuntTried(who, "acrobatic-dodge", worked, rule=ACROBATIC.id))
        return score.plus([to_next_dodge(r.state, tried, ACROBATIC)])
    # This dodge is in the count already.
    moves = [each for each in r[who].turn.stunts if each.rule != ACROBATIC.id]
    if moves and moves[-1].dodges + 1 == dodges_of(r[who]):
        return score.plus([to_next_dodge(r.state, moves[-1], STUNT)])
    return score
