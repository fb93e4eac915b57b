"""A pick that sticks in its victim."""

from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.fighters import strength
from fightlog.engine.rules.basics.letting_go import lose
from fightlog.engine.rules.injury.wounds import injure
from fightlog.events.weapons import WeaponReadied, WeaponStuck, WeaponUnreadied
from fightlog.projections.state import Fighter, Item, State

STUCK = rule(
    "pick.stuck", "A swung point that wounds sticks. Let go, or Ready and roll ST to free it.", "B405"
)
FREED = rule(
    "pick.freed", "Coming free, a pick does {percent}% of its injury again.", "B405", percent=Number(50)
)
DRAGGED = rule("pick.dragged", "A victim who moves off contests ST with whoever holds the pick.", "B405")


def stuck_in_hand(state: State, fighter: Fighter) -> Item | None:
    return next((item for item in state.held_by(fighter) if item.stuck), None)


def pull_free(r: Referee, who: str, item: Item, stuck: WeaponStuck) -> None:
    if stuck.for_good:
        r.refuse(STUCK, f"The {item.title} is stuck for the rest of the fight. {who} can drop it.")
    if not r.applies(STUCK):
        _come_free(r, item, stuck)
        return
    rolled = r.roll(who, "free-weapon", Score("ST", strength(r.state, r[who], r.waived)), STUCK)
    if rolled.succeeded:
        _come_free(r, item, stuck)
    elif rolled.critical:
        r.emit(WeaponStuck(who, item.id, stuck.victim, stuck.injury, for_good=True, rule=STUCK.id))


def _come_free(r: Referee, item: Item, stuck: WeaponStuck) -> None:
    who = stuck.who
    swings = [mode for mode in wielding.current_modes(item) if mode.damage.base == "sw"]
    if all(wielding.stays_ready(r, r[who], item, mode) for mode in swings):
        r.emit(WeaponReadied(who, item.id, item.hands or "main", item.skill, item.reach, rule=FREED.id))
    else:
        r.emit(WeaponUnreadied(who, item.id, rule=FREED.id))
    injure(r, stuck.victim, stuck.injury * FREED[r.state].percent // 100, FREED)


def pulls_away(r: Referee, who: str) -> bool:
    """Whether someone with a pick in them gets to move."""
    for fighter in list(r.state.fighters.values()):
        item = stuck_in_hand(r.state, fighter) if fighter.held else None
        if item is None or item.stuck is None or item.stuck.victim != who or not r.applies(DRAGGED):
            continue
        if r.dice is None:
            continue
        with r.incidentally():
            won = r.contest(
                who,
                Score("ST", strength(r.state, r[who], r.waived)),
                fighter.name,
                Score("ST", strength(r.state, fighter, r.waived)),
                DRAGGED,
            )
        if won < 0:
            return False
        if won:
            lose(r, fighter.name, item, "torn-away", DRAGGED, r[who].at)
        else:
            _come_free(r, item, item.stuck)
    return True
