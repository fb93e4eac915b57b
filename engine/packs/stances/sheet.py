"""A fighter's stance figures, and what an attack with each weapon costs."""

from attrs import asdict, fields

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.setup import Carry, Join, Skill
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import BOOKKEEPING
from fightlog.engine.packs.stances.layer import SKILLS, STANCES, TOP_LEVEL, number, stamina
from fightlog.engine.rules.basics import wielding
from fightlog.events.setup import FightBegan, FighterJoined, ItemsCarried, SettingChanged
from fightlog.events.shapes import ItemEvent
from fightlog.events.stances import InitiativeSet, StanceSheet, StanceSheetFilled, WeaponCostSet
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, State

SHEET = STANCES.rule(
    "stance.sheet",
    "REF, PHY, FOR and WIL start from DX, HT, ST and Will, and SC, Recovery, DB and Initiative from them. "
    "Stance skills run from 0 to 5.",
    standing="house",
    fixed=BOOKKEEPING,
)

_POOL = number("sc-per-phy", 2, "SC in the pool for each point of PHY.", SHEET)
_RECOVERY = number("phy-per-recovery", 4, "points of PHY for each point of Recovery.", SHEET, least=1)
_BONUS = number("for-per-db", 4, "points of FOR for each point of DB.", SHEET, least=1)
_STRIKER = number("striker-move", 2, "a Striker's extra movement, in hexes.", SHEET)
_DICE = number("initiative-dice", 1, "dice added to REF for Initiative.", SHEET)

_FIGURES = tuple(field.name for field in fields(StanceSheet))
_INITIATIVE = STANCES.purpose("initiative", upkeep=True)


def recovery_for(state: State, phy: int) -> int:
    return phy // _RECOVERY.of(state)


def _filled_in(state: State, fighter: Fighter, stated: dict[str, int | str]) -> StanceSheet:
    body = fighter.sheet
    figures = {"ref": body.dx, "phy": body.ht, "for_": body.st, "wil": body.will} | stated
    phy, force = int(figures["phy"]), int(figures["for_"])
    derived = {
        "sc": phy * _POOL.of(state),
        "recovery": recovery_for(state, phy),
        "db": force // _BONUS.of(state),
        "striker_move": _STRIKER.of(state) if "striker" in stated else 0,
    }
    return StanceSheet(**(derived | figures))  # type: ignore[arg-type]


@hooks.after(FighterJoined)
def fill_in_sheet(r: Referee, event: FighterJoined) -> None:
    """Stated figures are kept even with stances off, since `set stances on` may come on a later line."""
    who = event.who
    line = r.command if isinstance(r.command, Join) else Join(who)
    stated = {name: getattr(line, name) for name in _FIGURES if getattr(line, name) is not None}
    if not (STANCES.is_on(r.state) or stated or line.initiative is not None):
        return
    r.emit(StanceSheetFilled(who, _filled_in(r.state, r[who], stated), tuple(stated), rule=SHEET.id))
    if line.initiative is not None:
        r.emit(InitiativeSet(who, line.initiative, "as stated", rule=SHEET.id))
    elif r.state.begun and STANCES.is_on(r.state):
        _roll_initiative(r, who)


@STANCES.after(SettingChanged)
def refill_sheets(r: Referee, event: SettingChanged) -> None:
    """Until the fight begins, what was left unstated keeps up with the settings."""
    if r.state.begun:
        return
    for fighter in r.state.fighters.values():
        old = fighter.stamina
        stated = {name: asdict(old.sheet)[name] for name in old.stated} if old else {}
        sheet = _filled_in(r.state, fighter, stated)
        if old is None or sheet != old.sheet:
            r.emit(StanceSheetFilled(fighter.name, sheet, tuple(stated), rule=SHEET.id))


@STANCES.after(FightBegan)
def roll_initiatives(r: Referee, event: FightBegan) -> None:
    for fighter in r.state.fighters.values():
        if stamina(fighter).initiative is None:
            _roll_initiative(r, fighter.name)


def _roll_initiative(r: Referee, who: str) -> None:
    ref, dice = SHEET(stamina(r[who]).sheet.ref, "REF"), _DICE.of(r.state)
    # Incidental, so that a newcomer's faulty line is still refused.
    with r.incidentally():
        initiative = r.amount(who, _INITIATIVE, "Initiative", SHEET, dice, [ref])
    r.emit(InitiativeSet(who, initiative, f"REF + {dice}d", rule=SHEET.id))


@STANCES.at(hooks.DECLARING, place=-2)
def check_skill_level(r: Referee, command: Declaration) -> None:
    if isinstance(command, Skill) and slug(command.name) in SKILLS and not 0 <= command.level <= TOP_LEVEL:
        r.refuse(SHEET, f"{command.name} is a stance skill, with a level from 0 to {TOP_LEVEL}.")


@hooks.DECLARED.attach()
def set_weapon_cost(r: Referee, command: Declaration) -> None:
    """Like stated figures, `sc=` is kept even with stances off."""
    if not isinstance(command, Carry) or command.sc is None:
        return
    name = slug(command.as_ or command.type) or command.item
    named = [item.id for item in wielding.named(r.state, r[command.who], name)]
    touched = {event.item for event in r.events if isinstance(event, ItemEvent)}
    touched |= {item for event in r.events if isinstance(event, ItemsCarried) for item in event.items}
    items = [item for item in named if item in touched] or named
    r.emit(WeaponCostSet(command.who, tuple(items), command.sc, rule=SHEET.id))
