"""One weapon, several skills: which is in use, and when that can change."""

from fightlog.engine.commands.readiness import Use
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import rule
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules.basics import armory, wielding
from fightlog.engine.rules.turns.taking_turns import take_free_action
from fightlog.events.weapons import SkillSwitched
from fightlog.events.words import slug
from fightlog.projections.state import Item

SWITCH = rule(
    "skill.switch", "A weapon has one skill at a time. `use` names another as the turn starts.", "MA104"
)
SKILL_HANDS = rule("skill.hands", "A skill for another number of hands takes a Ready.", "MA104")


def has_been_used(r: Referee, who: str, item: Item) -> bool:
    """Whether its skill is settled until next turn."""
    turn = r[who].turn
    return item.id in turn.attacked_with or any((action, item.id) in turn.free for action in ("use", "flip"))


@handles(Use)
def use(r: Referee, command: Use) -> None:
    who, turn = command.who, r[command.who].turn
    item = wielding.in_hand(r, who, command.item)
    skills = list(dict.fromkeys(mode.skill for mode in wielding.modes_of(item)))
    wanted = slug(command.skill)
    skill = next((skill for skill in skills if wanted in (slug(skill), armory.family(skill))), None)
    if skill is None:
        r.stop(
            SWITCH, f"The {item.title} is used with {' or '.join(skills) or 'no skill'}, not {command.skill}."
        )
    ranged = [mode for mode in item.gear.modes if mode.ranged and bool(mode.mark) == (item.hands == "both")]
    if all(mode.skill != skill for mode in (*wielding.melee_modes(item, item.hands), *ranged)):
        r.refuse(
            SKILL_HANDS, f"{skill} needs another number of hands on the {item.title}. That takes a Ready."
        )
    begun = turn.maneuver or turn.draws or any(action != "use" for action, _ in turn.free)
    if has_been_used(r, who, item) or (begun and item.id not in turn.readied):
        r.refuse(SWITCH, f"{who} can name a skill only at the start of a turn, before anything else.")
    take_free_action(r, who, "use", item.id)
    r.emit(SkillSwitched(who, item.id, skill, rule=SWITCH.id))
