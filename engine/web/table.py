"""One fight and the people around it: what each seat may see, and what it may declare."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from attrs import asdict

from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.history import Call, GiveTotal, Withdraw
from fightlog.engine.commands.including import Include
from fightlog.engine.commands.maps import LayMap
from fightlog.engine.commands.setup import Join, LoadLibrary, Portrait
from fightlog.engine.errors import Ambiguous, Breach, DiceNeeded, Invalid, Refused
from fightlog.engine.fight import Fight
from fightlog.engine.formats import maps, sheets
from fightlog.engine.formats.pictures import read_portrait
from fightlog.engine.formats.scripts.script import script_lines
from fightlog.engine.history import packs
from fightlog.engine.history.while_waiting import play_is_held
from fightlog.engine.notation import names
from fightlog.engine.notation.admitting import line_of, read_as_player
from fightlog.engine.notation.permissions import SEAT, check_seat
from fightlog.engine.queries import board, controls, mending, reference, scenes, screen
from fightlog.engine.queries.controls import Control
from fightlog.engine.queries.odds import odds, odds_lines
from fightlog.engine.queries.readable import drafter_of
from fightlog.engine.queries.scenes import Data
from fightlog.engine.queries.screen import question_for, stop_json
from fightlog.engine.queries.shortcuts.completion import complete
from fightlog.engine.queries.shortcuts.shorthand import expand
from fightlog.engine.queries.stops import stops_json
from fightlog.engine.web.seats import Seat, Seats
from fightlog.events.copying import but
from fightlog.events.errors import Conflict, FightlogError
from fightlog.events.sheet import Library
from fightlog.events.words import Hex
from fightlog.projections.narration import tell
from fightlog.projections.visibility.states import in_sight

MAX_ROWS = 200
MAX_COMPLETIONS = 40
# The width of an uploaded picture, until the GM scales it.
FIRST_YARDS = 30.0
CAMPAIGN_FILES = (".fight", ".txt")


class NotYours(FightlogError):
    """It belongs to another seat."""


class Table:
    """Like its fight, it serves one thread at a time."""

    def __init__(self, fight: Fight, seats: Seats) -> None:
        self.fight = fight
        self.seats = seats

    @property
    def version(self) -> str:
        """The last entry, and the one that calls for a die. It changes whenever a page should look again."""
        called = self.fight.timeline.called
        return f"{self.fight.last}.{called[0] if called else 0}"

    def overview(self, seat: Seat) -> Data:
        fight, state = self.fight, self.fight.state
        found: Data = {
            **scenes.record(fight, seat.view),
            **stops_json(fight.timeline),
            "version": self.version,
            "seat": {"gm": seat.fighter is None, "fighter": seat.fighter, "side": seat.view.side},
            "moment": scenes.moment(state, seat.view),
            "die": screen.die_json(self.fight, seat.fighter),
            "stopped": stop_json(fight, seat.view),
        }
        if found["die"] and (rolled := screen.results_so_far(fight, seat.view)):
            found["die"]["rolled"] = rolled
        if play_is_held(drafter_of(fight)):
            # The decision that the state shows is not open: it waits for its dice.
            found["moment"] |= {"question": question_for(fight, seat.view), "attacker": None}
        if packs.missing(fight.timeline):
            found["moment"] |= {"question": " ".join(packs.notices(fight.timeline)), "attacker": None}
        return found if seat.fighter else found | self._behind_the_screen()

    def _behind_the_screen(self) -> Data:
        timeline, state = self.fight.timeline, self.fight.state
        return {
            "links": [{"fighter": name, "link": self.seats.link(name)} for name in state.fighters],
            "undo": bool(timeline.branch.step),
            "redo": bool(timeline.branch.redo),
            "queue": [{"entry": number, "line": timeline.entry(number).line} for number in timeline.queue],
            "waivable": mending.waivable(self.fight),
            "stock": board.stock(state),
            "dice": {side: reference.roller(state, side) for side in scenes.sides(state)},
        }

    def moment(self, seat: Seat, at: int) -> Data:
        found = scenes.moment(self.fight.state_at(at), seat.view)
        return found | {"looked_at": mending.looked_at(self.fight.timeline, at, seat.view)}

    def rows(self, seat: Seat, shown: range, missing: range) -> Data:
        """The fates of the entries `shown`, and those of them that the page does not have yet."""
        shown = range(max(1, shown.start), min(shown.stop, self.fight.last + 1))[:MAX_ROWS]
        wanted = [self.fight.entry(number) for number in shown if number in missing]
        return {
            "rows": [scenes.row(self.fight, entry, seat.view) for entry in wanted],
            "fates": scenes.fates(self.fight, shown, seat.view),
        }

    def ruling(self, seat: Seat, entry: int) -> Data:
        asked = self.fight.entry(entry)
        found = scenes.ruling(self.fight, asked, seat.view)
        return found if seat.fighter else found | {"instead": mending.without_dice(asked)}

    def controls(self, seat: Seat, foe: str, picked: Mapping[str, list[str]], to: Hex | None) -> Data:
        state = in_sight(self.fight.state, seat.view)
        actors = controls.actors(state) if state.pending == self.fight.state.pending else []
        who = next((name for name in actors if seat.fighter in (None, name)), None)
        if seat.fighter and self.fight.timeline.queue and not state.pending:
            who = None  # players wait for a stopped replay
        if who is None or packs.missing(self.fight.timeline) or play_is_held(drafter_of(self.fight)):
            return {"last": self.fight.last, "who": None, "controls": [], "pickers": [], "foes": []}
        pickers, foes = controls.pickers(state, who), controls.foes(state, who)
        offered = {word for picker in pickers for word in picker.words}
        picked = {group: [word for word in words if word in offered] for group, words in picked.items()}
        foe = foe if foe in state.fighters and foe != who else next(iter(foes), "")
        route = board.route(state, state.fighters[who], to) if to else None
        found = controls.controls(state, who, foe, picked, str(to or ""))
        return {
            "last": self.fight.last,
            "who": who,
            "foe": foe,
            "to": to,
            "foes": list(dict.fromkeys([*foes, foe])) if foe else [],
            "route": asdict(route, recurse=False) if route else None,
            "pickers": [asdict(picker) for picker in pickers],
            "controls": [asdict(self._screened(control, seat)) for control in found],
        }

    def _screened(self, control: Control, seat: Seat) -> Control:
        if seat.fighter and control.breaches:
            try:
                with screen.screened(self.fight, control.line, seat.fighter):
                    raise Refused(control.breaches)
            except (Refused, Ambiguous, Invalid) as heard:
                return but(control, breaches=getattr(heard, "breaches", (Breach(SEAT.id, str(heard)),)))
        return control

    def complete(self, seat: Seat, text: str) -> Data:
        """Each has the whole line so far, since a page counts characters otherwise than Python."""
        fight = screen.Veiled(self.fight, seat.view) if seat.fighter else self.fight
        found = []
        for each in complete(fight, text, seat.fighter)[:MAX_COMPLETIONS]:
            line = text[: each.start] + each.text + ("" if each.text.endswith("=") else " ")
            found.append({"text": each.text, "note": each.hint, "line": line})
        return {"completions": found}

    def odds(self, seat: Seat, line: str) -> Data:
        return {"lines": odds_lines(odds(self.fight, self._read(seat, line), seat.fighter))}

    def declare(self, seat: Seat, line: str, after: int) -> Data:
        self._check_seen(after)
        return self._try(self._read(seat, line), seat, after)

    def upload(self, seat: Seat, data: bytes, file: str, side: str, at: Hex | None, after: int) -> Data:
        """A character joins under the name on their sheet, numbered if it is taken. A script is included."""
        name = Path(file).name
        if name.lower().endswith(CAMPAIGN_FILES):
            return self._try(Include(name, lines=tuple(script_lines(data, name))), seat, after)
        if maps.is_map(data, name):
            drawing = maps.read_map(data, name)
            return self._try(
                LayMap(drawing=drawing, yards=None if drawing.squares else FIRST_YARDS), seat, after
            )
        found = sheets.read_bytes(data, name)
        if isinstance(found, Library):
            return self._try(LoadLibrary(library=found), seat, after)
        again = names.known_fighter(self.fight.state, found.name)
        join = Join(found.name, character=found, side=side, at=at, count=1 if again else None)
        return self._try(join, seat, after)

    def portray(self, seat: Seat, data: bytes, file: str, who: str, after: int) -> Data:
        return self._try(Portrait(who, picture=read_portrait(data, Path(file).name)), seat, after)

    def roll(self, seat: Seat, total: int | None, version: str) -> Data:
        """Give the die that is waited for, or with no total, withdraw the declaration."""
        die = screen.die_json(self.fight, seat.fighter)
        # A note or a dispute may have come since, and the die is still the one that was shown.
        if not die or not (version == self.version or version.endswith(f".{die['since']}")):
            raise Conflict(die.get("since", self.fight.last), self.fight.last)
        if not die["withdraw" if total is None else "answer"]:
            raise NotYours(
                "Only the GM can withdraw it." if total is None else "That roll is someone else's."
            )
        answer = self._try(Withdraw() if total is None else GiveTotal(total), seat, self.fight.last)
        return answer if seat.fighter is None and total is not None and not self.fight.timeline.called else {}

    def _check_seen(self, after: int) -> None:
        if after != self.fight.last:
            raise Conflict(after, self.fight.last)

    def _read(self, seat: Seat, line: str) -> str | Declaration:
        state = self.fight.state
        if seat.fighter is None:
            return expand(self.fight, line)
        seen = screen.Veiled(self.fight, seat.view)
        # A GM's verb can look into the past, so it is turned away before anything is expanded.
        with suppress(Invalid, Ambiguous):
            check_seat(seen.state, read_as_player(line, seen.state, seat.fighter), seat.fighter)
        command = read_as_player(expand(seen, line, seat.fighter), seen.state, seat.fighter)
        with screen.screened(self.fight, command, seat.fighter):
            screen.checked(self.fight, command, seat.fighter)
        return screen.with_own_dice(state, command, seat.fighter)

    def _try(self, declaration: str | Declaration, seat: Seat, after: int) -> Data:
        try:
            with screen.screened(self.fight, declaration, seat.fighter):
                entry = self.fight.declare(declaration, after=after, by=seat.fighter, folder=None)
        except DiceNeeded:
            typed = None if isinstance(declaration, str) else declaration
            call = Call(line_of(declaration), declaration=typed)
            self.fight.declare(call, after=after, by=seat.fighter, folder=None)
            return {}
        if isinstance(declaration, GiveTotal) and entry.number < self.fight.last:
            entry = self.fight.entry(entry.number + 1)
        if seat.fighter:
            return {"entry": entry.number}
        story = [] if entry.number else tell(entry, self.fight.state, seat.view)
        return {"entry": entry.number, "preview": story, "report": scenes.report(entry)}
