"""A JSON object for each entry, one to a line."""

import json

from fightlog.engine.fight import Fight
from fightlog.engine.formats.export.selection import Exported, Selection, standing
from fightlog.engine.queries.entries import entry_json
from fightlog.projections.visibility.view import GM


def render(fight: Fight, selection: Selection) -> Exported:
    # What was undone, or tried on another branch, is the GM's own.
    entries = selection.among(fight, fight.entries() if selection.view == GM else standing(fight))
    return Exported("".join(f"{json.dumps(entry_json(fight, entry, selection.view))}\n" for entry in entries))
