"""Why an entry came out as it did: a referee's working, read from the events and never recomputed."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from fightlog.events.freezing import frozen
from fightlog.events.frozenmap import EMPTY
from fightlog.events.rolls import DiceRolled, Roll, SuccessRolled
from fightlog.events.shapes import Event
from fightlog.events.store.entry import Entry
from fightlog.events.wounds import Injured
from fightlog.projections.narration.scene import Scene
from fightlog.projections.narration.sentences import Passage, clause, goes_on, sentence, spaced
from fightlog.projections.reports.house_rules import house_rules
from fightlog.projections.state import State
from fightlog.projections.visibility.entries import SeenEntry
from fightlog.projections.visibility.veil import hidden
from fightlog.projections.visibility.view import View

__all__ = ["Citation", "Consequence", "Ruling", "Term", "Working", "Wound", "ruling_lines", "ruling_of"]

_STANDINGS = {"reading": " (our reading)", "house": " (house rule)"}
# Rule ids line up after the longest text that has one, but no farther out than this.
_WIDEST = 60


@frozen
class Citation:
    """A rule's id, and whether it is `book`, `reading` or `house`. Either is empty where unknown.

    `house` is what the table had changed of it at the time, such as `dodge=2` or `off`.
    """

    id: str = ""
    standing: str = ""
    house: str = ""


@frozen
class Term:
    """One modifier."""

    value: int
    label: str
    rule: Citation


@frozen
class Working:
    """One roll. `total` is the bare dice. A roll for an amount has a `result` and no target.

    Of another side's roll, a player gets only who rolled, for what purpose, and the outcome.
    """

    who: str
    purpose: str
    label: str = ""
    rule: Citation = Citation()
    base: int | None = None
    modifiers: tuple[Term, ...] = ()
    target: int | None = None
    dice: str = ""
    total: int | None = None
    source: str = ""
    margin: int | None = None
    outcome: str = ""
    result: int | None = None


@frozen
class Wound:
    """Basic damage on its way to injury."""

    basic: int
    type: str
    location: str
    dr: int
    multiplier: float
    injury: int


@frozen
class Consequence:
    """Something that happened, once `after` of the ruling's rolls had been made."""

    text: str
    rule: Citation
    after: int
    wound: Wound | None = None


@frozen
class Ruling:
    """`line` is as typed. `waived`, `modifier` and `reason` are the GM's. A player may get none of these.

    `house` are the house rules that bore on it, although nothing in it cites them.
    """

    number: int
    headline: str
    line: str = ""
    rolls: tuple[Working, ...] = ()
    consequences: tuple[Consequence, ...] = ()
    waived: tuple[Citation, ...] = ()
    modifier: int = 0
    reason: str = ""
    house: tuple[Citation, ...] = ()

    @property
    def cited(self) -> list[str]:
        terms = [term for roll in self.rolls for term in roll.modifiers]
        rules = [each.rule for each in terms] + [each.rule for each in self.rolls]
        rules += [*(each.rule for each in self.consequences), *self.waived, *self.house]
        return [rule.id for rule in rules]


def ruling_of(entry: Entry, before: State, view: View, standings: Mapping[str, str] = EMPTY) -> Ruling:
    """`before` is the state that the entry was declared in, and `standings` is by rule id."""
    seen = SeenEntry(entry, before, view)
    told = list(Scene(seen).passages())
    opening = _opening(told)
    cite = partial(_cite, standings, house_rules(before))
    rolls = {
        place: _working(event, cite)
        for place, event in enumerate(seen.events)
        if isinstance(event, SuccessRolled) or (isinstance(event, Roll) and not hidden(event.total))
    }
    consequences = []
    for place, passage in told:
        event = seen.events[place]
        is_a_working = isinstance(event, Roll) and passage.who
        adds_nothing = not passage.rule and (passage.routine or (place, passage) in opening)
        if is_a_working or adds_nothing:
            continue
        after = sum(1 for rolled in rolls if rolled <= place)
        rule = cite(passage.rule or "")
        consequences.append(Consequence(sentence([passage]), rule, after, _wound(event)))
    headline = clause([passage for _, passage in opening]).removesuffix(".") if opening else ""
    line = seen.line
    # Whatever the GM added was typed on the line, and is as secret as it is.
    command = entry.command if line and entry.parent is not None else None
    return Ruling(
        entry.number,
        headline or line or "Nothing that can be seen",
        line,
        tuple(rolls.values()),
        tuple(consequences),
        tuple(cite(rule) for rule in getattr(command, "waive", ())),
        getattr(command, "modifier", 0),
        getattr(command, "reason", ""),
    )


def _opening(told: Sequence[tuple[int, Passage]]) -> list[tuple[int, Passage]]:
    """The first sentence about what was declared, as against the turn that ended to make way for it."""
    start = next((at for at, (_, passage) in enumerate(told) if not passage.routine), 0)
    opening = list(told[start : start + 1])
    for place, passage in told[start + 1 :]:
        if not goes_on(opening[-1][1], passage):
            break
        opening.append((place, passage))
    return opening


def _cite(standings: Mapping[str, str], house: Mapping[str, str], rule: str) -> Citation:
    return Citation(rule, "house", house[rule]) if rule in house else Citation(rule, standings.get(rule, ""))


def _working(roll: Roll, cite: Callable[[str], Citation]) -> Working:
    success = roll if isinstance(roll, SuccessRolled) else None
    outcome = success.outcome if success else ""
    if hidden(roll.total):
        return Working(roll.who, roll.purpose, outcome=outcome)
    return Working(
        roll.who,
        roll.purpose,
        roll.label,
        cite(roll.rule),
        base=success.base if success else None,
        modifiers=tuple(Term(each.value, each.label, cite(each.rule)) for each in roll.modifiers),
        target=success.target if success else None,
        dice=f"{roll.dice}d{roll.sides if roll.sides != 6 else ''}",
        total=roll.total,
        source=roll.source,
        margin=success.margin if success else None,
        outcome=outcome,
        result=roll.result if isinstance(roll, DiceRolled) else None,
    )


def _wound(event: Event) -> Wound | None:
    if not (isinstance(event, Injured) and event.type):
        return None
    return Wound(event.basic, event.type, event.location, event.dr, event.multiplier, event.hp)


class _Row(NamedTuple):
    figure: str
    text: str
    rule: Citation = Citation()


def ruling_lines(ruling: Ruling) -> list[str]:
    """The ruling as text: figures down the left, and rule ids down the right."""
    rows = list(_rows(ruling))
    figures = max([6, *(len(row.figure) + 2 for row in rows)])
    width = max((len(row.text) for row in rows if row.rule.id and len(row.text) <= _WIDEST), default=0)
    lines = [f"#{ruling.number} {ruling.headline}"]
    for figure, text, rule in rows:
        cited = rule.id + (
            f" (house rule: {rule.house})" if rule.house else _STANDINGS.get(rule.standing, "")
        )
        lines.append(f"{figure:>{figures}}  {text:<{width}}    {cited}".rstrip())
    return lines


def _rows(ruling: Ruling) -> Iterator[_Row]:
    for made in range(len(ruling.rolls) + 1):
        for consequence in ruling.consequences:
            if consequence.after == made:
                yield from _consequence_rows(consequence)
        for working in ruling.rolls[made : made + 1]:
            if made:
                yield _Row("", "")
            yield from _roll_rows(
                working, named=bool(made) or not ruling.headline.startswith(f"{working.who} ")
            )
    for rule in ruling.house:
        yield _Row("", "It would have gone otherwise but for", rule)
    for rule in ruling.waived:
        yield _Row("GM", "waived this rule", rule)
    if ruling.modifier:
        yield _Row("GM", f"gave a modifier of {ruling.modifier:+}")
    if ruling.reason:
        yield _Row("GM", f'gave the reason "{ruling.reason}"')


def _roll_rows(working: Working, *, named: bool) -> Iterator[_Row]:
    if working.total is None:
        yield _Row("", f"{working.who}'s {spaced(working.purpose)} roll: {working.outcome}.")
        return
    label = f"{working.who}: {working.label}" if named else working.label
    source = f"({working.source} dice)"
    terms = [_Row(f"{term.value:+}", term.label, term.rule) for term in working.modifiers]
    if working.margin is None:
        yield _Row(str(working.total), f"{label}; rolled on {working.dice} {source}", working.rule)
        yield from terms
        if terms or working.result != working.total:
            yield _Row(str(working.result), "in all")
        return
    yield _Row(str(working.base), label, working.rule)
    yield from terms
    # A 3 or 4 succeeds and a 17 or 18 fails, whatever the margin.
    by_margin = working.outcome.endswith("success") == (working.margin >= 0)
    margin = f" by {abs(working.margin)}" if by_margin else ", whatever the target"
    yield _Row(str(working.target), f"needed; rolled {working.total} {source}: {working.outcome}{margin}.")


def _consequence_rows(consequence: Consequence) -> Iterator[_Row]:
    wound = consequence.wound
    if wound is None:
        yield _Row("", consequence.text, consequence.rule)
        return
    yield _Row(str(wound.basic), f"basic damage, {wound.type} to the {spaced(wound.location)}")
    yield _Row(str(-wound.dr), "DR")
    if wound.injury and wound.basic <= wound.dr:
        yield _Row("", "stopped, but by flexible DR", consequence.rule)
    else:
        yield _Row(f"x{wound.multiplier:g}", "wounding multiplier", consequence.rule)
    yield _Row(str(wound.injury), f"injury. {consequence.text}")
