"""An entry as a side sees it: its events, the states between them, and its line."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate

from fightlog.events import history as ev
from fightlog.events.copying import but
from fightlog.events.house import HOUSE_EVENTS
from fightlog.events.improvising import EffectEnded, EffectStarted, Improvised, Noted
from fightlog.events.packs import PackUsed
from fightlog.events.rolls import DiceLeftOver, Roll
from fightlog.events.setup import FightBegan, FighterJoined, ItemsPlaced, SettingChanged, TerrainLaid
from fightlog.events.shapes import GM_EDIT, Event, FighterEvent
from fightlog.events.sheet import Character
from fightlog.events.store.entry import Entry
from fightlog.events.turns import ActionPaused, DistanceSet, ManeuverTaken, TurnOrderSet
from fightlog.events.words import slug
from fightlog.projections.folds import evolve
from fightlog.projections.state import State
from fightlog.projections.visibility import hiding, states
from fightlog.projections.visibility.veil import HiddenText, is_declared, veiled
from fightlog.projections.visibility.view import GM, View

# A rule's id can give away a trait. This much of one says only how a thing was seen to happen.
_PLAIN_RULES = (GM_EDIT, "posture.", "retreat.", "precaution.trigger")
_ANNOUNCED = (
    *(FightBegan, ItemsPlaced, PackUsed, SettingChanged, TerrainLaid),
    *(ev.Undone, ev.Redone, ev.Disputed, ev.Upheld),
    *HOUSE_EVENTS,
)
_TOTAL = re.compile(r' (?:"([^"]+)\.[a-z-]+"|(\S+)\.[a-z-]+)=-?\d+')


def is_seeding(entry: Entry) -> bool:
    """Whether it declares `seed`. Any other entry holds a seed only because it was the first to roll."""
    return entry.parent is None and all(isinstance(event, ev.SeedSet) for event in entry.events)


class SeenEntry:
    """All that a teller or a report is given. `before` is the state that the entry was declared in."""

    def __init__(self, entry: Entry, before: State, view: View) -> None:
        self._entry, self._before, self._view = entry, before, view
        self.number, self.is_seeding = entry.number, is_seeding(entry)
        self._seen_states: dict[int, State] = {}
        placed = list(enumerate(entry.events)) if view == GM else self._sifted()
        self._places = [place for place, _ in placed]
        self.events = tuple(event for _, event in placed)

    def state_before(self, index: int) -> State:
        """Just before that one of `events`."""
        return self._seen_state(self._places[index])

    def state_after(self, index: int) -> State:
        return self._seen_state(self._places[index] + 1)

    def said(self, field: str) -> str:
        """One of the few parts of a command that the table hears: who, with what, and why it is withdrawn."""
        heard = ("by", "reason") if self._entry.parent is None else ("who", "item")
        return getattr(self._entry.command, field, "") if field in heard else ""

    def character_of(self, who: str) -> Character | None:
        """The sheet that the fighter joined with here, if it is the reader's to see."""
        return (
            getattr(self._entry.command, "character", None) if self._view == GM or self._owns(who) else None
        )

    @property
    def author(self) -> str:
        """Where a foe's player was seen to do nothing, their name would say who was asked or who rolled."""
        author, state = self._entry.author, self._states[-1]
        if author not in state.fighters or self._owns(author):
            return author
        signed = any(author in (getattr(each, "who", ""), getattr(each, "by", "")) for each in self.events)
        return author if signed else ""

    @cached_property
    def line(self) -> str:
        """As it was typed, less the totals given for a foe. Empty where the reader may not see it."""
        line = self._entry.line
        if self.is_seeding or self._view == GM:
            return "" if self.is_seeding else line
        # A player cannot name one, and must not learn by trying that a word is someone's name.
        by_gm = self._entry.author not in self._states[-1].fighters
        totals = [
            found for found in _TOTAL.finditer(line) if not self._owns(self._named(found[1] or found[2]))
        ]
        rolls = [each for each in self._entry.events if isinstance(each, Roll) and each.source == "table"]
        if not self._is_open() or sum(not self._owns(roll.who) for roll in rolls) > len(totals):
            return ""
        for found in reversed(totals):
            line = line[: found.start()] + line[found.end() :]
        return "" if by_gm and self._names_unseen(line) else line

    @cached_property
    def _states(self) -> list[State]:
        if self._entry.parent is None:
            return [self._before] * (len(self._entry.events) + 1)
        return list(accumulate(self._entry.events, evolve, initial=self._before))

    def _seen_state(self, place: int) -> State:
        if place not in self._seen_states:
            self._seen_states[place] = states.seen_state(self._states[place], self._view)
        return self._seen_states[place]

    def _owns(self, who: str) -> bool:
        return self._view.owns(self._states[-1], who)

    def _named(self, word: str) -> str:
        return next((name for name in self._states[-1].fighters if slug(name) == slug(word)), word)

    def _is_open(self) -> bool:
        """Any line can hold a secret, so a player sees only those known to be theirs or everyone's."""
        command, events = self._entry.command, self._entry.events
        if self._entry.parent is not None and (who := getattr(command, "who", "")):
            return self._owns(who)
        if any(isinstance(event, _ANNOUNCED) for event in events):
            # An entry that is not named by its number is named by one of the GM's marks.
            named = (getattr(command, field, "") for field in ("entry", "to") if self._entry.parent is None)
            return all(str(name).removeprefix("#").isdecimal() for name in named if name)
        joined = {event.who for event in events if isinstance(event, FighterJoined)}
        concerned = joined or {event.who for event in events if isinstance(event, FighterEvent)}
        return bool(concerned) and all(map(self._owns, concerned))

    def _sifted(self) -> list[tuple[int, Event]]:
        """Each event that is seen, with its place. The end of a waiter's turn is told once, and early."""
        events = self._entry.events
        told, due = (states.pretended_pass(self._states[at], self._view) for at in (0, -1))
        placed = []
        for place, event in [*enumerate(events), *((len(events) - 1, event) for event in due)]:
            if event in told:
                told.remove(event)
            elif (left := self._in_sight(event, place)) and (seen := self._seen(left, place)):
                placed.append((place, seen))
        return placed

    @cached_property
    def _unseen(self) -> hiding.Names:
        """Whoever is hidden from the reader as the entry begins or ends."""
        return hiding.unseen(self._states[0], self._view) | hiding.unseen(self._states[-1], self._view)

    def _names_unseen(self, text: str) -> bool:
        return bool(self._unseen) and hiding.is_named(text, self._states[-1], self._unseen)

    def _in_sight(self, event: Event, place: int) -> Event | None:
        """What is left of it without those who are hidden just then."""
        if not self._unseen:
            return event
        before, after = self._states[place : place + 2]
        names = hiding.unseen(after, self._view)
        match event:
            case ev.Disputed() | Noted() | EffectStarted() | EffectEnded():
                return event  # said aloud, or cut down to the side's own fighters
            case ActionPaused():
                return but(event, frames=tuple(hiding.frames_without(event.frames, names)))
            case TurnOrderSet() if hiding.without(event.order, names) == hiding.without(before.order, names):
                return None
            case DistanceSet() if names.issuperset(event.others):
                return None
            case SettingChanged() if event.name in {
                f"dice.{each}" for each in hiding.unseen_sides(after, names)
            }:
                return None
        return hiding.without(event, names)

    def _seen(self, event: Event, place: int) -> Event | None:
        """First the events that are more than one side's, or that pass for something else."""
        state, view = self._states[place + 1], self._view
        match event:
            case EffectStarted() | EffectEnded():
                effect = states.seen_effect(event.effect, state, view)
                return but(event, effect=effect) if effect else None
            case ActionPaused():
                return but(event, frames=states.seen_stack(event.frames, state, view))
            case DiceLeftOver():
                return event if self.line == self._entry.line else None
            case ev.Replayed():
                return self._replayed(event)
            case ev.DeclarationWithdrawn():
                return veiled(event, thrown=tuple(map(veiled, event.thrown[:1])))
            case ev.DieCalled() if self._owns(event.who):
                return veiled(event, who=event.who, purpose=event.purpose, dice=event.dice)
        if all(self._owns(getattr(event, party, "")) for party in event.parties):
            return event
        if not (is_declared(event) and event.is_noticed()):
            return None
        if not isinstance(event, FighterEvent):
            return veiled(event, rule=event.rule)
        plain = HiddenText(next((rule for rule in _PLAIN_RULES if event.rule.startswith(rule)), ""))
        seen = veiled(event, who=event.who, rule=event.rule if self._owns(event.who) else plain)
        match seen:
            case ManeuverTaken(maneuver="wait"):
                return but(seen, maneuver=states.seeming_maneuver(self._states[-1].fighters[seen.who]))
            case Improvised() if state.fighters[seen.who].turn.maneuver == "concentrate":
                return but(seen, what="")
        return seen

    def _replayed(self, event: ev.Replayed) -> ev.Replayed:
        def changes(differences: Iterable[ev.Difference]) -> tuple[ev.Difference, ...]:
            """Whose turn it is, or who is asked, can give away a Wait."""
            return tuple(
                each
                for each in differences
                if (self._owns(each.who) if each.who else each.path.startswith(("setting ", "finished")))
                and not self._names_unseen(f"{each.path} {each.before} {each.after}")
            )

        return veiled(
            event,
            rule=HiddenText(),
            skipped=tuple(ev.Quoted(each.entry, "") for each in event.skipped),
            queued=tuple(ev.Quoted(each.entry, "") for each in event.queued),
            rolls=tuple(change for change in event.rolls if self._owns(change.who)),
            differences=changes(event.differences),
            drift=changes(event.drift),
        )


def seen_fate(fate: str, view: View) -> str:
    """The names of branches are the GM's."""
    return "on another branch" if view != GM and fate.startswith("on the branch") else fate
