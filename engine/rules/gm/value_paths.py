"""Paths such as `Aiko.hp` and `Aiko.glaive.state`: how each is read, and which edit sets it."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.figures import write_reach
from fightlog.engine.errors import Refused
from fightlog.engine.kernel.paths import FIGHTER as FIGHTER
from fightlog.engine.kernel.paths import Path as Path
from fightlog.engine.kernel.paths import Value as Value
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.rules.basics import groups, wielding
from fightlog.engine.rules.basics.battlefield import distances, foes_of, is_close, set_posture
from fightlog.engine.rules.basics.fighters import is_grappled, move_of
from fightlog.engine.rules.defense import defense_scores
from fightlog.engine.rules.gm import edits
from fightlog.engine.rules.gm.edits import EDIT
from fightlog.engine.rules.injury import wounds
from fightlog.events.freezing import frozen
from fightlog.events.turns import Turned
from fightlog.events.words import Direction, Grip, Hands, ItemState, Posture, Status
from fightlog.projections.state import Fighter, Item, State


def _condition(name: str, holds: Callable[[State, Fighter], bool] | None = None) -> Path:
    return Path(
        holds or (lambda state, fighter: name in fighter.conditions),
        "flag",
        partial(edits.set_condition, name),
    )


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


def _yards_to(fighter: Fighter, others: list[Fighter]) -> int | None:
    return min((yards for other in others for yards in distances(fighter, other)), default=None)


# `Aiko.Bram.distance`, which has another fighter where an item would be.
_BETWEEN = Path(lambda state, f, other: _yards_to(f, [other]), "number")
FIGHT: dict[str, Path] = {
    "turn": Path(lambda state: state.turn, "word", edits.set_turn),
    "round": Path(lambda state: state.round, "number", edits.set_round),
    "pending": Path(lambda state: state.pending, "word", edits.set_pending),
    "finished": Path(lambda state: state.finished, "flag"),
}
_OF_A_FIGHTER: dict[str, Path] = {
    "hp": Path(lambda state, f: f.hp, "number", edits.set_hp, full=lambda f: f.sheet.hp),
    "fp": Path(lambda state, f: f.fp, "number", edits.set_fp),
    "move": Path(move_of, "number", edits.working_back("move", move_of)),
    "dodge": Path(_dodge, "number", edits.working_back("dodge_bonus", _dodge)),
    "shock": Path(
        lambda state, f: max(f.shock, f.turn.shock if state.turn == f.name else 0), "number", edits.set_shock
    ),
    "status": Path(
        lambda state, f: f.status,
        get_args(Status),
        lambda r, f, status: wounds.put_out(r, f.name, status, EDIT),
    ),
    "posture": Path(
        lambda state, f: f.posture, get_args(Posture), lambda r, f, new: set_posture(r, f.name, new, EDIT.id)
    ),
    "side": Path(lambda state, f: f.side, "word", edits.set_side),
    "at": Path(lambda state, f: f.at, "hex", edits.set_at),
    "facing": Path(
        lambda state, f: f.facing,
        get_args(Direction),
        lambda r, f, way: r.emit(Turned(f.name, way, rule=EDIT.id)),
    ),
    "distance": Path(lambda state, f: _yards_to(f, foes_of(state, f)), "number"),
    "crippled": Path(lambda state, f: ",".join(f.crippled) or None, "word", edits.set_crippled),
    "height": Path(lambda state, f: f.height, "number", edits.set_height),
    "hidden": Path(lambda state, f: f.hidden, "flag", edits.set_hidden),
    "grappled": _condition("grappled", is_grappled),
    "holding": Path(lambda state, f: ",".join(h.victim for h in state.holds if h.holder == f.name) or None),
    "held-in": Path(
        lambda state, f: (
            ",".join(h.technique for h in state.holds if h.victim == f.name and h.technique) or None
        )
    ),
    "mortally-wounded": _condition("mortally-wounded"),
    "close": _condition("close", is_close),
    **{
        name: _condition(name)
        for name in ("stunned", "surprised", "off-balance", "upside-down", "mounted", "leaning", "cramped")
    },
    **{name: _condition(name) for name in ("blind", "invisible", "located", "unaware", "cold")},
}
FIGHTER.add_all(_OF_A_FIGHTER)
ITEM: dict[str, Path] = {
    "state": Path(lambda state, f, item: item.state, get_args(ItemState), edits.set_state),
    "grip": Path(
        lambda state, f, item: item.grip,
        get_args(Grip),
        lambda r, item, grip: edits.regrip(r, item, grip=grip),
    ),
    "reach": Path(
        lambda state, f, item: write_reach(wielding.reach_now(item)) or None,
        "reach",
        lambda r, item, reach: edits.regrip(r, item, reach=reach),
    ),
    "hands": Path(
        lambda state, f, item: item.hands,
        get_args(Hands),
        lambda r, item, hands: edits.regrip(r, item, hands),
    ),
    "skill": Path(lambda state, f, item: item.skill or None, "word", edits.set_skill),
    "parry": Path(
        _guard(defense_scores.parry), "number", partial(edits.set_parry, _guard(defense_scores.parry))
    ),
    "block": Path(_guard(defense_scores.block), "number"),
    "loaded": Path(lambda state, f, item: item.loaded, "number", edits.set_loaded),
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

    @classmethod
    def each(cls, text: str, state: State) -> list["Address"]:
        """One for each member, where the owner is a group, as in `all.fp`."""
        one = cls.of(text, state)
        for end, letter in enumerate("" if one.who else text):
            if letter == "." and (group := groups.members(state, text[:end])):
                return [cls(one.field, who, text[end + 1 :].rpartition(".")[0]) for who in group]
        return [one]

    def __str__(self) -> str:
        return ".".join(filter(None, (self.who, self.item, self.field)))

    @property
    def path(self) -> Path:
        if self.item and self.field == "distance":
            return _BETWEEN
        return (ITEM if self.item else FIGHTER if self.who else FIGHT)[self.field]

    def read(self, state: State) -> Value:
        """None for a fighter or item that is not there."""
        if not self.who:
            return self.path.get(state)
        fighter = state.fighters.get(self.who)
        if fighter is None or not self.item:
            return self.path.get(state, fighter) if fighter else None
        if self.path is _BETWEEN:
            other = state.fighters.get(self.item)
            return self.path.get(state, fighter, other) if other else None
        items = wielding.named(state, fighter, self.item)
        return self.path.get(state, fighter, items[0]) if items else None


def spelled(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
