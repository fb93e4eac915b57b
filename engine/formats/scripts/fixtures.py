"""Fixtures: a script, `NAME.fight`, and beside it the events that it should give, `NAME.events`.

To run your own under pytest:

    @pytest.mark.parametrize("path", find_fixtures("fights"), ids=str)
    def test_fight(path):
        check_fixture(path)
"""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from typing import Any, Literal

from fightlog.engine.dice import GENERATOR
from fightlog.engine.errors import Unreadable
from fightlog.engine.fight import Fight
from fightlog.engine.formats.scripts.script import Played, play_file
from fightlog.engine.notation.comments import without_comment
from fightlog.engine.queries import reference
from fightlog.events.errors import FightlogError
from fightlog.events.frames import unwaived
from fightlog.events.history import SeedSet
from fightlog.events.setup import FightBegan, FighterJoined
from fightlog.events.shapes import SHAPES, Event
from fightlog.events.store.codec import to_data
from fightlog.events.store.drafts import overwrite
from fightlog.events.turns import ActionPaused

__all__ = ["EventsDiffer", "check_fixture", "find_fixtures"]

SEED = "fixture"

Result = Literal["matched", "unrecorded", "recorded"]

_HEADING = "> "
_BARE_WORD = re.compile(r"(?!(?:true|false|null)$)(?:[^\W\d]|[†‡])[\w.+'†‡-]*")
_FIELD = re.compile(r'(?:[^\s"]|"(?:[^"\\]|\\.)*")+')


class EventsDiffer(FightlogError):
    """A script no longer gives the events recorded beside it. The text is a diff of several lines."""


def find_fixtures(folder: str | os.PathLike[str]) -> list[Path]:
    """Every script in a folder and those below it, in order. Raises Unreadable if there is none."""
    root = Path(folder)
    if os.path.isfile(root):  # noqa: PTH113 - unlike Path's, it never raises
        return [root]
    if not os.path.isdir(root):  # noqa: PTH112
        raise Unreadable(f"{root} does not exist.")
    scripts = sorted(path for path in root.rglob("*.fight") if not path.is_dir())
    if not scripts:
        raise Unreadable(f"There is no .fight script in {root}.")
    return scripts


def check_fixture(path: str | os.PathLike[str], update: bool = False) -> Result:
    """Play a script and compare its events with those recorded, if any. Raises a FightlogError if it fails.

    With `update` the events are recorded afresh, but only once the script's own expectations have held.
    """
    script = Path(path)
    return check_plays(script, play_fixture(script), update)


def check_plays(script: Path, plays: Iterable[Played], update: bool) -> Result:
    now = list(recording_of(plays))
    events_file = script.with_suffix(".events")
    if events_file == script:
        raise Unreadable(f"{script} is named like recorded events. A script's name ends in .fight.")
    if update:
        return "recorded" if _record(events_file, now) else "matched"
    if not events_file.exists():
        return "unrecorded"
    recorded = _read(events_file)
    if recorded != now:
        raise EventsDiffer("\n".join(_first_difference(events_file, recorded, now)))
    return "matched"


def recording_of(plays: Iterable[Played]) -> Iterator[str]:
    """The lines of an events file. Headings have no entry numbers, so that an added line moves nothing."""
    for played in plays:
        if played.entry or played.refusal:
            yield _HEADING + without_comment(played.line)
        for entry in played.included:
            yield f"  included: {without_comment(entry.line)}"
            yield from (f"    {_event(event)}" for event in entry.events)
        if played.entry and not played.included:
            yield from (f"  {_event(event)}" for event in played.entry.events)
        for again in played.decided_again:
            yield f"  again: {without_comment(again.line)}"
            yield from (f"    {_event(event)}" for event in again.events)
        if played.refusal:
            yield f"  Refused {' '.join(played.refusal.rules)}"


def play_fixture(script: Path) -> list[Played]:
    fight = Fight()
    # Set without an entry, so that the script's entry numbers are the same as under `run`.
    fight.timeline.seed = SeedSet(SEED, GENERATOR)
    return list(play_file(fight, script))


def _event(event: Event) -> str:
    if isinstance(event, ActionPaused):
        event = ActionPaused(tuple(map(unwaived, event.frames)))
    _, fields = to_data(event)
    if isinstance(event, FighterJoined):
        # A sheet gives the same recording with or without one.
        fields.pop("portrait", None)
    if isinstance(event, FightBegan):
        # Defaults are left out, or a release that adds a setting would fail everyone's fixtures.
        usual = {setting.name: setting.default for setting in reference.settings()}
        fields["settings"] = {
            name: value for name, value in event.settings.items() if usual.get(name) != value
        }
    # The rule reads best after what it did.
    ordered = dict(sorted(fields.items(), key=lambda field: field[0] == "rule"))
    return f"{type(event).__name__} {_fields(ordered)}".rstrip()


def _fields(fields: dict[str, Any]) -> str:
    return " ".join(f"{_value(key)}={_value(value)}" for key, value in fields.items())


def _value(value: Any) -> str:
    match value:
        case [str(tag), dict(fields)]:
            return f"{SHAPES[tag].__name__}({_fields(fields)})"
        case list():
            return f"[{','.join(map(_value, value))}]"
        case {"sha256": _, "width": width, "height": height}:
            # The hash depends on the version of the encoder.
            return f"{width}x{height}"
        case dict():
            return f"{{{_fields(value)}}}"
        case str() if _BARE_WORD.fullmatch(value):
            return value
    return json.dumps(value, ensure_ascii=False)


def _read(events_file: Path) -> list[str]:
    try:
        text = events_file.read_text(encoding="utf-8-sig")
    except UnicodeError:
        raise Unreadable(f"{events_file} is not UTF-8 text, so it holds no recorded events.") from None
    except OSError as error:
        raise Unreadable(f"{events_file} cannot be read: {error.strerror}.") from None
    return [line.rstrip() for line in text.split("\n") if line.strip()]


def _record(events_file: Path, lines: list[str]) -> bool:
    """Whether that changed the file."""
    with suppress(Unreadable):
        if _read(events_file) == lines:
            return False
    try:
        overwrite(events_file, "".join(f"{line}\n" for line in lines))
    except OSError as error:
        raise Unreadable(f"{events_file} cannot be written: {error.strerror}.") from None
    return True


def _first_difference(events_file: Path, recorded: list[str], now: list[str]) -> Iterator[str]:
    """The declaration, the events that still agree, then the first that does not."""
    at = next(index for index, (old, new) in enumerate(zip_longest(recorded, now)) if old != new)
    old, new = "".join(recorded[at : at + 1]), "".join(now[at : at + 1])
    start = max((index for index in range(at) if now[index].startswith(_HEADING)), default=at)
    old_is_event, new_is_event = old.startswith(" "), new.startswith(" ")
    yield f"The events differ from {events_file}, line {at + 1} (- recorded, + now):"
    if old_is_event or new_is_event:
        yield from (f"  {line}" for line in now[start:at])
    # Where one side has gone on to the next declaration, an event was only added or only lost.
    if old and (old_is_event or not new_is_event):
        yield f"- {old}"
    if new and (new_is_event or not old_is_event):
        yield f"+ {new}"
    if old_is_event and new_is_event and old.split()[0] == new.split()[0]:
        was, is_now = _FIELD.findall(old), _FIELD.findall(new)
        lost = " ".join(field for field in was if field not in is_now)
        gained = " ".join(field for field in is_now if field not in was)
        if lost or gained:
            yield f"Changed: {lost or '(nothing)'}  ->  {gained or '(nothing)'}"
    yield "If the change is meant, record it with `fightlog test --update`."
