"""A player's own standing answer to hits, so that play by post need not wait for it."""

from collections.abc import Iterable

from fightlog.engine.commands.combat import ActiveDefense, AnswerToHit, Take
from fightlog.engine.commands.improvising import DefendWith
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.kernel.stack import HANDLERS, handles
from fightlog.engine.rules.defense import answering, defense_scores
from fightlog.events.copying import but
from fightlog.events.frames import Defending
from fightlog.events.improvising import StandingDefenseSet
from fightlog.projections.state import Fighter

STANDING = rule(
    "defense.standing",
    "A standing answer makes the first legal defense on its list. If there is none, the player is asked.",
    standing="house",
)
# What to try for a word on the list, before the plain defense of that name.
BETTER: Hook[[Fighter, str], Iterable[ActiveDefense]] = Hook()
_BARE_HANDED = ("karate", "judo", "boxing", "brawling", "wrestling", "sumo-wrestling")


@handles(DefendWith)
def defend_with(r: Referee, command: DefendWith) -> None:
    answers = tuple(dict.fromkeys(answer for answer in command.answers if answer != "none"))
    if answers and "none" in command.answers:
        r.stop(STANDING, "`none` clears the list, and goes alone.")
    r.emit(StandingDefenseSet(command.who, answers, rule=STANDING.id))


def _chosen(r: Referee, frame: Defending) -> AnswerToHit | None:
    fighter = r[frame.asks]
    legal = list(answering.open_defenses(r, frame))
    # "Parry" means with a weapon, unless the fighter has none and is trained to do without.
    armed = any(defense_scores.parry_mode(item) for item in r.state.held_by(fighter))
    if armed or not any(skill in fighter.skills for skill in _BARE_HANDED):
        legal = [command for command in legal if getattr(command, "with_", "") != "hand"]
    for answer in fighter.standing_defense:
        for better in (each for more in BETTER.each(r.state) for each in more(fighter, answer)):
            if answering.is_open(r, frame, better):
                return better
        for command in (*legal, Take(fighter.name)):
            if command.syntax == answer:
                return command
    return None


@hooks.ASKING.attach()
def _answer(r: Referee, frame: Defending) -> bool:
    command = _chosen(r, frame) if r[frame.asks].standing_defense and r.applies(STANDING) else None
    if command is None:
        return False
    r.stack.append(frame)
    if isinstance(command, ActiveDefense) and "retreat" in r[frame.asks].standing_defense:
        retreating = but(command, retreat="any")
        command = retreating if r.allows(lambda scratch: answering.defend(scratch, retreating)) else command
    HANDLERS[type(command)](r, command)
    return True
