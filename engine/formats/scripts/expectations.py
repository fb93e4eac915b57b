"""The `expect` lines of a script."""

from fightlog.engine.commands.figures import read_reach
from fightlog.engine.errors import Invalid, Refused
from fightlog.engine.kernel.paths import FIGHTER, Path, Value
from fightlog.engine.kernel.rulebook import RULES
from fightlog.engine.notation import names, readers
from fightlog.engine.notation.parser import AtColumn
from fightlog.engine.notation.tokens import Token
from fightlog.engine.rules.conditions.declaring import path_to
from fightlog.engine.rules.gm.value_paths import spelled
from fightlog.events.errors import FightlogError
from fightlog.events.rolls import SuccessRolled
from fightlog.events.shapes import SHAPES, Event
from fightlog.events.words import slug
from fightlog.projections.state import State, in_play


class Unmet(FightlogError):
    """An expectation failed."""


def expects_refusal(tokens: list[Token]) -> bool:
    return [slug(token.text) for token in tokens[:2]] == ["expect", "refused"]


def check_refusal(tokens: list[Token], refusal: Refused | None) -> None:
    for token in tokens[2:]:
        for part in token.parts:
            with AtColumn(token.column):
                rule = readers.one_of("rule", part, RULES)
            if refusal and rule not in refusal.rules:
                raise Unmet(f"Expected a refusal by {rule}, but it was: {refusal}")
    if refusal is None:
        raise Unmet("Expected a refusal, but the line before was accepted.")


def check(tokens: list[Token], state: State, events: tuple[Event, ...]) -> None:
    """`events` are the last declaration's."""
    if len(tokens) < 3 or any(token.key is not None for token in tokens):
        raise Invalid(
            "Write `expect PATH VALUE`, `expect target N`, `expect event NAME` or `expect refused`."
        )
    what, wanted = slug(tokens[1].text), " ".join(token.text for token in tokens[2:])
    if what in ("target", "event", "no-event"):
        with AtColumn(tokens[2].column):
            _targets(wanted, events) if what == "target" else _event(wanted, events, present=what == "event")
        return
    with AtColumn(tokens[1].column):
        address, path, value = _read(state, tokens[1].text)
    found = spelled(value)
    if slug(wanted) != "none" and path.kind != "reach":
        with AtColumn(tokens[2].column):
            wanted = readers.path_value(path, wanted)
    if _comparable(found, path.kind) != _comparable(wanted, path.kind):
        raise Unmet(f"Expected {address} to be {wanted}, but it is {found}.")


def _read(state: State, text: str) -> tuple[str, Path, Value]:
    """A condition's name is a path too, where no other has that name."""
    owner, _, field = text.rpartition(".")
    who = names.known_fighter(state, owner)
    if who and slug(field) not in in_play(FIGHTER, state) and (path := path_to(state, slug(field))):
        return f"{who}.{slug(field)}", path, path.get(state, state.fighters[who])
    address = names.address(state, text)
    return str(address), address.path, address.read(state)


def _comparable(text: str, kind: object) -> object:
    if kind == "reach" and slug(text) != "none":
        try:
            return read_reach(text)[0]
        except ValueError as error:
            raise Invalid(str(error)) from None
    return text if kind in ("number", "hex") and slug(text) != "none" else slug(text)


def _targets(text: str, events: tuple[Event, ...]) -> None:
    wanted = [readers.whole_number(word) for word in text.replace(",", " ").split()]
    found = [event.target for event in events if isinstance(event, SuccessRolled)]
    if found[: len(wanted)] != wanted:
        rolled = f"they were {','.join(map(str, found))}" if found else "there was no success roll"
        raise Unmet(f"Expected the targets {text}, but {rolled}.")


def _event(name: str, events: tuple[Event, ...], *, present: bool) -> None:
    known = {kind.__name__.lower(): kind for kind in SHAPES.values() if issubclass(kind, Event)}
    kind = known.get(slug(name).replace("-", ""))
    if kind is None:
        raise Invalid.unknown("event", name, [kind.__name__ for kind in known.values()])
    if any(type(event) is kind for event in events) != present:
        found = ", ".join(type(event).__name__ for event in events) or "none"
        raise Unmet(f"Expected {'' if present else 'no '}{kind.__name__}, but the events were: {found}.")
