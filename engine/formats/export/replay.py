"""What the exported page reads: the fight as it stands, in order, and then for the GM the rest of the log."""

import json
import zlib
from base64 import b64encode

from fightlog.engine.fight import Fight
from fightlog.engine.formats.export.reuse import Reuse
from fightlog.engine.formats.export.selection import Selection
from fightlog.engine.queries import scenes
from fightlog.engine.queries.scenes import Data
from fightlog.engine.queries.stops import stops
from fightlog.events.pictures import MEDIA_TYPE
from fightlog.events.progress import tracked
from fightlog.projections.reports.summary import in_order
from fightlog.projections.state import State
from fightlog.projections.visibility.pictures import pictures_shown
from fightlog.projections.visibility.states import seen_state
from fightlog.projections.visibility.view import GM, View

_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class _Moments:
    """Each holds only what differs from the one before, and names its cards by their place in `cards`."""

    def __init__(self, view: View) -> None:
        self.cards: dict[str, int] = {}
        self.pictures: set[str] = set()
        self._view, self._places = view, Reuse(self._place)
        self._last: Data = {}

    def next(self, state: State) -> Data:
        seen, last = seen_state(state, self._view), self._last
        self.pictures.update(picture.sha256 for picture in pictures_shown(seen))
        places = self._places.for_each(seen, state, in_order(seen))
        self._last = {**scenes.setting(state, seen, self._view), "fighters": places}
        return {name: part for name, part in self._last.items() if name not in last or last[name] != part}

    def _place(self, seen: State, whole: State, name: str) -> int:
        return self.cards.setdefault(_as_json(scenes.card(seen, whole, name)), len(self.cards))


def packed(fight: Fight, selection: Selection) -> Data:
    """The `stories` stay as text, so that a search of files finds them. The `scenes` are compressed."""
    view, timeline = selection.view, fight.timeline
    shown = {entry.number: moment for entry, moment in stops(timeline)}
    # What the GM took back, or tried on a branch, is not for a side to browse.
    rest = [entry for entry in fight.entries() if entry.number not in shown and view == GM]
    wanted = [*map(fight.entry, shown), *rest]
    numbers = dict.fromkeys(entry.number for entry in selection.among(fight, wanted))
    story = [fight.entry(number) for number in numbers if number in shown]
    moments = _Moments(view)
    if not story:
        opening = moments.next(fight.state)
    else:
        parent = story[0].parent
        opening = moments.next(fight.state_at(shown[story[0].number] if parent is None else parent))
    entries, stories = [], []
    for entry in tracked(map(fight.entry, numbers), len(numbers), "Exporting"):
        ruled = scenes.explained(fight, entry, view)
        row, ruling = scenes.row(fight, entry, view, ruled), scenes.ruling(fight, entry, view, ruled)
        # Why? leads to the entry that stands, or else to one that the file does have.
        if ruling["stands"] not in numbers:
            ruling["stands"] = None
        if row["about"]:
            row["about"] = next(
                each for each in (ruling["stands"], row["about"], entry.number) if each in numbers
            )
        stories.append(row.pop("story"))
        moment = moments.next(fight.state_at(shown.get(entry.number, entry.number)))
        entries.append(_as_json({"row": row, "ruling": ruling, "moment": moment}))
    lists = f'"entries":[{",".join(entries)}],"cards":[{",".join(moments.cards)}]'
    text = f'{{{lists},"opening":{_as_json(opening)}}}'
    record = scenes.record(fight, view)
    return {
        **record,
        "disputes": [dispute for dispute in record["disputes"] if dispute["entry"] in numbers],
        "side": view.side,
        "now": len(story),
        "stories": stories,
        "pictures": {
            sha256: f"data:{MEDIA_TYPE};base64,{b64encode(data).decode()}"
            for sha256 in sorted(moments.pictures)
            if (data := fight.picture(sha256))
        },
        "scenes": b64encode(zlib.compress(text.encode())).decode(),
    }
