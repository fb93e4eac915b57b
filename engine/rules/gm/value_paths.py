"""Paths such as `Aiko.hp` and `Aiko.glaive.state`: reading each, and the GM's way to set it."""

import re
from collections.abc import Callable
from typing import Any, get_args

from attrs import frozen

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.figures import write_reach
from fightlog.engine.commands.history import GmSet
from fightlog.engine.errors import Refused
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import THE_VERB, rule
from fightlog.engine.kernel.stack import handles
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.battlefield import head_of, is_close, is_wall, set_posture, shift
from fightlog.engine.rules.basics.fighters import is_grappled, move_of
from fightlog.engine.rules.basics.letting_go import end_holds_on, shatter
from fightlog.engine.rules.defense import defense_scores
from fightlog.engine.rules.injury import locations, wounds
from fightlog.engine.rules.movement.walking import NO_MAP
from fightlog.engine.rules.readiness import grips, skill_in_use
from fightlog.engine.rules.turns.taking_turns import start_turn
from fightlog.events import weapons
from fightlog.events import wounds as harm
from fightlog.events.combat import HoldEnded
from fightlog.events.copying import but
from fightlog.events.frames import Action
from fightlog.events.setup import ItemRefitted, SheetAmended
from fightlog.events.turns import ActionAbandoned, RoundStarted, Turned, TurnEnded
from fightlog.events.words import Direction, Grip, Hands, Hex, ItemState, Posture, Status, slug
from fightlog.projections.state import Fighter, Item, State

EDIT = rule(
    "gm.set",
    "The GM can set a value by hand. No rule follows from it, and the audit lists it.",
    standing="house",
    fixed=THE_VERB,
)

Value = int | str | bool | Hex | None


@frozen
class Path:
    """`kind` is `number`, `flag`, `hex`, `reach`, `word`, or the words allowed. Without `set`: derived."""

    get: Callable[..., Value]
    kind: str | tuple[str, ...] = "word"
    set: Callable[[Referee, Any, Any], None] | None = None
    layer: str = ""


def _set_hp(r: Referee, fighter: Fighter, hp: int) -> None:
    who, lost = fighter.name, fighter.hp - hp
    r.emit(harm.Injured(who, lost, rule=EDIT.id) if lost > 0 else harm.Healed(who, -lost, rule=EDIT.id))


def _set_fp(r: Referee, fighter: Fighter, fp: int) -> None:
    who, lost = fighter.name, fighter.fp - fp
    r.emit(
        harm.FatigueSpent(who, lost, rule=EDIT.id)
        if lost > 0
        else harm.FatigueRestored(who, -lost, rule=EDIT.id)
    )


def _set_shock(r: Referee, fighter: Fighter, shock: int) -> None:
    if not 0 <= shock <= 8:
        r.stop(EDIT, "Shock runs from 0 to 4, or to 8 when doubled.")
    r.emit(harm.ShockSuffered(fighter.name, shock, now=r.state.turn == fighter.name, rule=EDIT.id))


def _set_at(r: Referee, fighter: Fighter, at: Hex) -> None:
    if (fighter.at is None and r.state.begun) or is_wall(r.state, at):
        r.stop(NO_MAP, f"There is a wall at {at}." if is_wall(r.state, at) else "This fight has no map.")
    shift(r, fighter.name, at, EDIT.id)


def _set_crippled(r: Referee, fighter: Fighter, text: str) -> None:
    parts = [] if slug(text) == "none" else [slug(part) for part in text.split(",")]
    known = [part for part in locations.BODY_PARTS if "-" in part]
    if not set(parts) <= set(known):
        r.stop(EDIT, f"That is none, or any of: {','.join(known)}.")
    r.emit(
        *(
            harm.LimbRecovered(fighter.name, part, rule=EDIT.id)
            for part in fighter.crippled
            if part not in parts
        )
    )
    for part in parts:
        wounds.cripple(r, fighter.name, part, EDIT)


def _condition(name: str, holds: Callable[[State, Fighter], bool] | None = None) -> Path:
    def set(r: Referee, fighter: Fighter, yes: bool) -> None:
        who = fighter.name
        r.emit((harm.ConditionGained if yes else harm.ConditionEnded)(who, name, rule=EDIT.id))
        if name == "surprised":
            r.emit((harm.ConditionGained if yes else harm.ConditionEnded)(who, "stunned", rule=EDIT.id))
        if name == "grappled" and not yes:
            r.emit(
                *(HoldEnded(hold.holder, who, rule=EDIT.id) for hold in r.state.holds if hold.victim == who)
            )

    return Path(holds or (lambda state, fighter: name in fighter.conditions), "flag", set)


def _scratch(state: State) -> Referee:
    return Referee(state, Declaration())


def _dodge(state: State, fighter: Fighter) -> int:
    r = _scratch(state)
    return r.target(defense_scores.dodge(r, fighter))


def _guard(defense: Callable[[Referee, Fighter, Item], Any]) -> Callable[[State, Fighter, Item], int | None]:
    def score(state: State, fighter: Fighter, item: Item) -> int | None:
        r = _scratch(state)
        try:
            defense_scores.check_can_defend(r, fighter, None)
            target = r.target(defense(r, fighter, item))
            r.settle()
        except Refused:
            return None
        return target

    return score


def _set_state(r: Referee, item: Item, state: str) -> None:
    who = item.owner or ""
    if item.gear.natural or state == "stuck":
        r.stop(
            EDIT,
            "Only a blow makes a weapon stuck." if state == "stuck" else f"The {item.title} is always ready.",
        )
    if state in ("ready", "unready"):
        held = grips.holding(r, who, item, None, None, None)
        wielding.check_hands(r, who, [item], held.hands)
        if state == "ready" or not item.hands:
            grips.make_ready(r, who, item, held, EDIT)
        if state == "unready":
            r.emit(weapons.WeaponUnreadied(who, item.id, rule=EDIT.id))
    elif state == "broken":
        shatter(r, who, item, EDIT)
    else:
        lost = weapons.WeaponLost(who, item.id, "dropped", head_of(r[who]), rule=EDIT.id)
        r.emit(lost if state == "dropped" else weapons.WeaponSheathed(who, item.id, rule=EDIT.id))
        end_holds_on(r, item)


def _regrip(
    r: Referee, item: Item, hands: Hands | None = None, grip: Grip | None = None, reach: int | None = None
) -> None:
    who = item.owner or ""
    if item.state != "ready" or not item.hands:
        r.stop(EDIT, f"The {item.title} is {item.state}. Set its state to ready first.")
    held = grips.holding(r, who, item, hands, grip, reach)
    wielding.check_hands(r, who, [item], held.hands)
    grips.make_ready(r, who, item, held, EDIT)


def _set_skill(r: Referee, item: Item, name: str) -> None:
    skill = next((mode.skill for mode in wielding.modes_of(item) if slug(mode.skill) == slug(name)), None)
    if skill is None or not item.hands:
        r.stop(skill_in_use.SWITCH, f"The {item.title} is not in hand, or has no {name} mode.")
    r.emit(weapons.SkillSwitched(item.owner or "", item.id, skill, rule=EDIT.id))


def _set_loaded(r: Referee, item: Item, shots: int) -> None:
    r.emit(weapons.WeaponLoaded(item.owner or "", item.id, max(0, shots), rule=EDIT.id))


def _working_back(field: str) -> Callable[[Referee, Fighter, int], None]:
    """Move and Dodge follow from the sheet, so find the figure there that gives the value now."""

    def set(r: Referee, fighter: Fighter, wanted: int) -> None:
        read = move_of if field == "move" else _dodge
        for figure in range(0 if field == "move" else -100, 400):
            sheet = but(fighter.sheet, **dict[str, Any]({field: figure}))
            if read(r.state, but(fighter, sheet=sheet)) == wanted:
                r.emit(SheetAmended(fighter.name, sheet, rule=EDIT.id))
                return
        r.stop(EDIT, f"No figure on {fighter.name}'s sheet gives {wanted}.")

    return set


def _set_parry(r: Referee, item: Item, wanted: int) -> None:
    now = _guard(defense_scores.parry)(r.state, r[item.owner or ""], item)
    if now is None or item.id in wielding.LIMB_ITEMS:
        r.stop(EDIT, f"The {item.title} has no Parry to change now.")
    modes = [
        mode if mode.parry is None else but(mode, parry=max(-99, min(99, mode.parry + wanted - now)))
        for mode in item.gear.modes
    ]
    r.emit(ItemRefitted(item.owner or "", item.id, but(item.gear, modes=tuple(modes)), rule=EDIT.id))


def _set_turn(r: Referee, _: None, name: str) -> None:
    who = next((f.name for f in r.state.fighters.values() if slug(f.name) == slug(name)), None)
    if r.state.turn is None or r.stack or who is None or r[who].status != "fighting":
        r.stop(EDIT, "The turn can go to someone who is fighting, while play is on and nothing is pending.")
    r.emit(TurnEnded(r.state.turn, rule=EDIT.id))
    start_turn(r, who)


def _set_round(r: Referee, _: None, number: int) -> None:
    if not r.state.begun or number < 1:
        r.stop(EDIT, "Rounds count from 1, once the fight has begun.")
    r.emit(RoundStarted(number, rule=EDIT.id))


def _set_pending(r: Referee, _: None, name: str) -> None:
    if slug(name) != "none" or not r.stack:
        r.stop(EDIT, "A pending decision can only be set to none, which calls off the action behind it.")
    actors = dict.fromkeys(frame.who for frame in r.stack if isinstance(frame, Action))
    r.emit(*(ActionAbandoned(who, "The GM called it off.", rule=EDIT.id) for who in actors))
    r.stack.clear()


FIGHT: dict[str, Path] = {
    "turn": Path(lambda state: state.turn, "word", _set_turn),
    "round": Path(lambda state: state.round, "number", _set_round),
    "pending": Path(lambda state: state.pending, "word", _set_pending),
    "finished": Path(lambda state: state.finished, "flag"),
}
FIGHTER: dict[str, Path] = {
    "hp": Path(lambda state, f: f.hp, "number", _set_hp),
    "fp": Path(lambda state, f: f.fp, "number", _set_fp),
    "move": Path(move_of, "number", _working_back("move")),
    "dodge": Path(_dodge, "number", _working_back("dodge_bonus")),
    "shock": Path(
        lambda state, f: max(f.shock, f.turn.shock if state.turn == f.name else 0), "number", _set_shock
    ),
    "status": Path(
        lambda state, f: f.status,
        get_args(Status),
        lambda r, f, status: wounds.put_out(r, f.name, status, EDIT),
    ),
    "posture": Path(
        lambda state, f: f.posture, get_args(Posture), lambda r, f, new: set_posture(r, f.name, new, EDIT.id)
    ),
    "at": Path(lambda state, f: f.at, "hex", _set_at),
    "facing": Path(
        lambda state, f: f.facing,
        get_args(Direction),
        lambda r, f, way: r.emit(Turned(f.name, way, rule=EDIT.id)),
    ),
    "crippled": Path(lambda state, f: ",".join(f.crippled) or None, "word", _set_crippled),
    "grappled": _condition("grappled", is_grappled),
    "close": _condition("close", is_close),
    **{
        name: _condition(name)
        for name in ("stunned", "surprised", "off-balance", "upside-down", "mounted", "leaning", "cramped")
    },
}
ITEM: dict[str, Path] = {
    "state": Path(lambda state, f, item: item.state, get_args(ItemState), _set_state),
    "grip": Path(
        lambda state, f, item: item.grip, get_args(Grip), lambda r, item, grip: _regrip(r, item, grip=grip)
    ),
    "reach": Path(
        lambda state, f, item: write_reach(wielding.reach_now(item)) or None,
        "reach",
        lambda r, item, reach: _regrip(r, item, reach=reach),
    ),
    "hands": Path(
        lambda state, f, item: item.hands, get_args(Hands), lambda r, item, hands: _regrip(r, item, hands)
    ),
    "skill": Path(lambda state, f, item: item.skill or None, "word", _set_skill),
    "parry": Path(_guard(defense_scores.parry), "number", _set_parry),
    "block": Path(_guard(defense_scores.block), "number"),
    "loaded": Path(lambda state, f, item: item.loaded, "number", _set_loaded),
    "at": Path(lambda state, f, item: item.at, "hex"),
}


@frozen
class Address:
    """A path with its names resolved."""

    field: str
    who: str = ""
    item: str = ""

    @classmethod
    def of(cls, text: str, state: State) -> "Address":
        """From its full spelling. Names may have dots in them."""
        owner, _, field = text.rpartition(".")
        who = max(
            (name for name in state.fighters if f"{owner}.".startswith(f"{name}.")), key=len, default=""
        )
        return cls(field, who, owner[len(who) + 1 :])

    def __str__(self) -> str:
        return ".".join(filter(None, (self.who, self.item, self.field)))

    @property
    def path(self) -> Path:
        return (ITEM if self.item else FIGHTER if self.who else FIGHT)[self.field]

    def read(self, state: State) -> Value:
        """None for a fighter or item that is not there."""
        if not self.who:
            return self.path.get(state)
        fighter = state.fighters.get(self.who)
        if fighter is None or not self.item:
            return self.path.get(state, fighter) if fighter else None
        items = wielding.named(state, fighter, self.item)
        return self.path.get(state, fighter, items[0]) if items else None


@handles(GmSet)
def gm_set(r: Referee, command: GmSet) -> None:
    address, text = Address.of(command.subject, r.state), command.value
    path, value = address.path, _parsed(address.path, text)
    if path.set is None:
        r.stop(EDIT, f"{address} follows from other things, and cannot be set.")
    subject = (
        wielding.find(r, address.who, address.item) if address.item else r.state.fighters.get(address.who)
    )
    if re.match(r"[+-]=", text) and isinstance(now := address.read(r.state), int) and isinstance(value, int):
        value += now
    path.set(r, subject, value)


def _parsed(path: Path, text: str) -> Value:
    """The notation has already checked the spelling."""
    if path.kind in ("number", "reach"):
        return int(text.replace("=", "").replace("C", "0"))
    if path.kind == "hex":
        return Hex(*map(int, text.split(",")))
    return text == "yes" if path.kind == "flag" else text


def spelled(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
