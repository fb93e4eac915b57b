"""From what has been picked so far to a verb's fields and its line. Nothing here judges the line.

What is picked is a list of values for each field's key. The verb is under `verb` and whoever acts under
`subject-name`. The keys of a declaration within another start with its place, as in `do.0.target`.
"""

from collections.abc import Iterator, Mapping, Sequence

from fightlog.engine.commands.base import (
    PURPOSES,
    Answer,
    ByFighter,
    Declaration,
    Maneuver,
    OnTheRecord,
    OnTurn,
)
from fightlog.engine.commands.combat import Attack
from fightlog.engine.commands.quoting import quote
from fightlog.engine.errors import Invalid
from fightlog.engine.kernel.referee import roller
from fightlog.engine.kernel.rulebook import SETTINGS
from fightlog.engine.notation.forms import COMMON, Form, Slot, form_of
from fightlog.engine.notation.parser import MAX_NESTING
from fightlog.engine.notation.permissions import kept_from
from fightlog.engine.notation.readers import Scope
from fightlog.engine.queries.composing.fields import FLAG, Field, field_for, label_of
from fightlog.engine.queries.composing.menu import summary_of
from fightlog.engine.queries.readable import Readable
from fightlog.engine.queries.shortcuts import vocabulary
from fightlog.engine.rules.basics import groups
from fightlog.engine.rules.gm import value_paths
from fightlog.events.copying import but
from fightlog.events.frames import Defending
from fightlog.events.freezing import frozen
from fightlog.events.shapes import Command
from fightlog.projections.state import in_play

SUBJECT = "subject-name"
MAX_WITHIN = 10


@frozen
class Draft:
    """`missing` has the labels of the fields that the line cannot do without."""

    fields: tuple[Field, ...]
    line: str
    missing: tuple[str, ...]
    summary: str
    has_odds: bool


def draft(fight: Readable, player: str | None, picked: Mapping[str, Sequence[str]]) -> Draft:
    """For a player, `fight` must be as their side may see it."""
    known = vocabulary.verbs_for(fight.state, player)
    verb = next(iter(picked.get("verb", ())), "")
    if verb not in known:
        raise Invalid.unknown("verb", verb, known)
    fields, line = _Drafting(fight, player, picked).declaration(form_of(known[verb]), "")
    return Draft(
        fields,
        line,
        tuple(_missing(fields)),
        summary_of(known[verb]),
        issubclass(known[verb], OnTurn | Answer),
    )


def _missing(fields: Sequence[Field]) -> Iterator[str]:
    for field in fields:
        if field.required and not field.values:
            yield field.label
        for inner in field.inner:
            yield from _missing(inner)


class _Drafting:
    def __init__(self, fight: Readable, player: str | None, picked: Mapping[str, Sequence[str]]) -> None:
        self.fight, self.state, self.player, self.picked = fight, fight.state, player, picked

    def declaration(self, form: Form, place: str, understood: str = "") -> tuple[tuple[Field, ...], str]:
        """Within a `do=` or a `then=`, whoever acts is `understood`."""
        subject = [self._subject(form, place)] if form.subject and not understood else []
        who = subject[0].values if subject else ()
        scope = Scope(self.state, understood or next(iter(who), ""))
        fields, words = subject, [*([",".join(map(quote, who))] if who else []), form.verb]
        in_order = True
        for slot in form.slots:
            if not self._is_offered(form, slot) or (understood and slot.name in COMMON):
                continue
            asked, text = self._slot(form, slot, scope, place)
            fields += asked
            scope.said[slot.name] = next(iter(text), "") if "path" in slot.marks else _first(asked[-1])
            in_order = in_order and slot in form.words and bool(text)
            words += text if in_order or asked[-1].kind == "pair" else _keyed(slot, text)
        if not understood and not issubclass(form.command, OnTheRecord) and self._may_call_dice():
            # A player is asked for the rolls between turns when they come.
            purposes = in_play(PURPOSES, self.state).items()
            totals = tuple(f"{name}=" for name, is_upkeep in purposes if not (self.player and is_upkeep))
            called = self._filled(Field("called", "Totals rolled", "pair", totals, True, tier="gm"), place)
            fields.append(called)
            words += map(_pair, called.values)
        return tuple(fields), " ".join(words)

    def _may_call_dice(self) -> bool:
        return self.player is None or roller(self.state, self.state.fighters[self.player].side) == "table"

    def _is_offered(self, form: Form, slot: Slot) -> bool:
        if form.options.get(slot.key) is not slot or "file" in slot.marks or not slot.shows(self.state):
            return False
        return self.player is None or not (slot.name == "roll" or kept_from(self.state, self.player, slot))

    def _filled(self, field: Field, place: str, otherwise: Sequence[str] = ()) -> Field:
        """A choice that an earlier field has since ruled out is dropped."""
        values = [value for value in self.picked.get(place + field.key, otherwise) if value]
        if field.kind in ("choice", "verb"):
            values = [value for value in values if value in field.choices]
            if field.required and len(field.choices) == 1 and not field.many:
                values = list(field.choices)
        return but(field, key=place + field.key, values=tuple(values if field.many else values[:1]))

    def _subject(self, form: Form, place: str) -> Field:
        names = (self.player,) if self.player else tuple(self.state.fighters)
        is_needed = issubclass(form.command, ByFighter) or bool(self.player)
        many = is_needed and not self.player
        likely = vocabulary.subjects(self.state, form.command)[:1] if is_needed else ()
        return self._filled(Field(SUBJECT, "Who", "choice", names, many, is_needed), place, likely)

    def _slot(self, form: Form, slot: Slot, scope: Scope, place: str) -> tuple[list[Field], list[str]]:
        """Its fields, and its value as it is written: once for each time that the option is given."""
        field = field_for(form, slot, scope)
        if slot.kind is Command or "line" in slot.marks:
            return self._within(field, slot, scope, place)
        if "path" in slot.marks:
            return self._path(place)
        field = self._filled(self._narrowed(field, form, slot, scope), place)
        if field.kind == "pair":
            return [field], [_pair(value) for value in field.values]
        parts = [value.split(",") if field.kind == "hex" else [value] for value in field.values]
        # A word that is also one of the verb's flags would be taken for it.
        written = [
            ",".join(quote(part, always=_is_flag(form, part) and slot in form.words) for part in each)
            for each in parts
        ]
        return [field], [",".join(written)] if written else []

    def _narrowed(self, field: Field, form: Form, slot: Slot, scope: Scope) -> Field:
        state, timeline = self.state, self.fight.timeline
        if "path's value" in slot.marks:
            return self._path_value(field, scope.said["subject"])
        if (
            "setting's value" in slot.marks
            and scope.said["name"]
            and not SETTINGS[scope.said["name"]].choices
        ):
            return but(field, kind="number")
        if self.player:
            allowed = (each for each in field.choices if not kept_from(state, self.player, slot, each))
            own = (self.player,) if slot.name == "by" else tuple(allowed)
            return but(field, choices=own, required=field.required or slot.name == "by")
        if "entry" in slot.marks:
            return but(field, choices=tuple(timeline.marks), example="its number")
        if form.verb == "switch" and slot in form.words:
            return but(field, kind="choice", choices=tuple(each.name for each in timeline.branches.values()))
        return field

    def _within(self, field: Field, slot: Slot, scope: Scope, place: str) -> tuple[list[Field], list[str]]:
        is_line, who = "line" in slot.marks, scope.who
        kind: type[Declaration] = Declaration if is_line else Attack if "then" in slot.marks else OnTurn
        known = {
            verb: command
            for verb, command in vocabulary.verbs_for(self.state, self.player).items()
            if issubclass(command, kind) and not issubclass(command, OnTheRecord)
        }
        frame = self.state.stack[-1] if self.state.stack else None
        if "then" in slot.marks and not slot.many and isinstance(frame, Defending):
            who = frame.hit.attacker
        verbs = sorted(known, key=lambda verb: not issubclass(known[verb], Maneuver))
        is_deepest = place.count(".") >= 2 * MAX_NESTING
        field = self._filled(but(field, kind="verb", choices=() if is_deepest else tuple(verbs)), place)
        if len(field.values) > MAX_WITHIN:
            raise Invalid(f"A form holds at most {MAX_WITHIN} declarations under {slot.key}=.")
        inner = [
            self.declaration(form_of(known[verb]), f"{field.key}.{index}.", "" if is_line else who or "?")
            for index, verb in enumerate(field.values)
        ]
        lines = [quote(line, always=True) for _, line in inner]
        return [but(field, inner=tuple(fields for fields, _ in inner))], lines

    def _path(self, place: str) -> tuple[list[Field], list[str]]:
        """`Aiko.glaive.state` is asked for a piece at a time. With no owner it is the fight's."""
        state = self.state
        owners = (*state.fighters, *groups.words(state))
        owner = self._filled(Field("owner", "Whose", "choice", owners, example="the fight's"), place)
        fighter = state.fighters.get(_first(owner))
        items = tuple(item.name for item in state.owned_by(fighter)) if fighter else ()
        item = self._filled(Field("owned", "Item", "choice", items), place)
        own = in_play(value_paths.FIGHTER, state) if owner.values else value_paths.FIGHT
        table = value_paths.ITEM if item.values else own
        settable = tuple(name for name, path in table.items() if path.set)
        what = self._filled(Field("subject", "What", "choice", settable, required=True), place)
        address = ".".join((*owner.values, *item.values, *what.values))
        return [owner, item, what], [quote(address)] if what.values else []

    def _path_value(self, field: Field, address: str) -> Field:
        name = address.strip('"').rpartition(".")[2]
        scope = Scope(self.state, said={"subject": address.strip('"')})
        path = (value_paths.FIGHT | dict(value_paths.ITEM) | dict(value_paths.FIGHTER)).get(name)
        if listed := vocabulary.paths_values(scope) if address else ():
            return but(field, kind="choice", choices=tuple(listed))
        if name == "side":
            return but(field, choices=tuple(dict.fromkeys(f.side for f in self.state.fighters.values())))
        if name in ("turn", "pending"):
            return but(field, choices=(*self.state.fighters, "none"))
        if path and path.kind == "hex":
            return but(field, kind="hex")
        return but(
            field, label=label_of(name or "value"), example="5 or -=2" * bool(path and path.kind == "number")
        )


def _first(field: Field) -> str:
    return next(iter(field.values), "")


def _is_flag(form: Form, word: str) -> bool:
    return word.lower() in form.options and form.options[word.lower()].is_flag


def _pair(value: str) -> str:
    return "=".join(map(quote, value.split("=", 1)))


def _keyed(slot: Slot, text: list[str]) -> list[str]:
    return [slot.key if slot.is_flag and each == FLAG else f"{slot.key}={each}" for each in text]
