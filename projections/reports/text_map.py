r"""The battle map in plain ASCII. A hex shows who is in it, or else its coordinates.

     _____       _____
    /[A]se\_____/#####\
    \_____/ 1,0 \#####/
          \__*__/

Fighters who are far apart get a panel each, so that the map never outgrows a terminal.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import count

from fightlog.events.freezing import frozen
from fightlog.events.words import Hex
from fightlog.projections.reports.summary import FighterSummary, Summary

MAX_WIDTH = 79
MAX_HEIGHT = 26
MAX_PANELS = 4
MIN_LABEL = 5

_FILLS = {"wall": "#", "bad-footing": "~", "door": "=", "open-door": ":"}
_KEY = {
    "[": "[X]ne is X, facing ne",
    "(": "(X) is the second hex of X",
    "#": "# wall",
    "=": "= closed door",
    ":": ": open door",
    "~": "~ bad footing",
    "*": "* an item",
}


@frozen
class _Panel:
    """A rectangle of hexes. Across is `q`; down is in lines of text, of which a hex takes two."""

    left: int
    right: int
    top: int
    bottom: int

    @classmethod
    def around(cls, at: Hex, margin: int) -> "_Panel":
        return cls(at.q - margin, at.q + margin, _line_of(at) - 2 * margin, _line_of(at) + 2 * margin)

    def joined(self, other: "_Panel") -> "_Panel":
        left, right = min(self.left, other.left), max(self.right, other.right)
        return _Panel(left, right, min(self.top, other.top), max(self.bottom, other.bottom))

    def hexes(self) -> Iterator[Hex]:
        for line in range(self.top, self.bottom + 1):
            for q in range(self.left, self.right + 1):
                if (line - q) % 2 == 0:
                    yield Hex(q, (line - q) // 2)

    def fits(self, label: int) -> bool:
        columns = self.right - self.left + 1
        if self.bottom - self.top > MAX_HEIGHT or columns > MAX_WIDTH:
            return False
        return columns * (self.inner_width(label) + 1) < MAX_WIDTH

    def inner_width(self, label: int) -> int:
        """The longest coordinates are at a corner."""
        corners = [Hex(q, (y - q) // 2) for q in (self.left, self.right) for y in (self.top, self.bottom)]
        return max(label, *(len(str(at)) for at in corners))


def draw_map(summary: Summary) -> list[str]:
    """The map and its legend, or nothing for a fight without a map."""
    fighters = [each for each in summary.fighters if each.at is not None and each.status != "fled"]
    if not fighters:
        return []
    tokens = _tokens(summary.joined or [fighter.name for fighter in summary.fighters])
    label = max(MIN_LABEL, *(len(token) + len("[]ne") for token in (tokens[each.name] for each in fighters)))
    panels = _panels(summary, fighters, label)
    lines: list[str] = []
    for panel in panels:
        lines += [*_draw(panel, panel.inner_width(label), summary, fighters, tokens), ""]
    drawn = {at for panel in panels for at in panel.hexes()}
    picture = "".join(lines)
    lines += [_legend_line(fighter, tokens[fighter.name], fighter.at in drawn) for fighter in fighters]
    lines.append("; ".join(meaning for sign, meaning in _KEY.items() if sign in picture))
    if beyond := sum(ground.at not in drawn for ground in summary.terrain):
        lines.append(f"Hexes of wall or bad footing beyond what is drawn: {beyond}.")
    return lines


def _line_of(at: Hex) -> int:
    return 2 * at.r + at.q


def _tokens(names: Sequence[str]) -> dict[str, str]:
    """Aiko is A, Orc3 is O3, and a second A takes another letter of her name."""
    tokens: dict[str, str] = {}
    for name in names:
        tokens[name] = next(token for token in _candidates(name) if token not in tokens.values())
    return tokens


def _candidates(name: str) -> Iterator[str]:
    letters = re.findall("[a-z]", unicodedata.normalize("NFKD", name).lower()) or ["x"]
    initial = letters[0].upper()
    number = re.search("[0-9]{1,2}$", name)
    yield initial + (number[0] if number else "")
    yield from (initial + letter for letter in letters[1:])
    yield from (f"{initial}{n}" for n in count(2))


def _panels(summary: Summary, fighters: Sequence[FighterSummary], label: int) -> list[_Panel]:
    panels: list[_Panel] = []
    for at in [fighter.at for fighter in fighters if fighter.at]:
        surroundings = _Panel.around(at, 1)
        if not _stretch(panels, surroundings, label) and len(panels) < MAX_PANELS:
            panels.append(surroundings)
    # Whatever room is left goes to the scenery nearest to a fighter.
    scenery = [ground.at for ground in summary.terrain] + [item.at for item in summary.lying if item.at]
    for at in sorted(scenery, key=lambda at: min(_apart(at, each.at) for each in fighters if each.at)):
        _stretch(panels, _Panel.around(at, 0), label)
    return panels


def _stretch(panels: list[_Panel], extra: _Panel, label: int) -> bool:
    """Make one of the panels take in the extra hexes, if any has room."""
    if any(panel.joined(extra) == panel for panel in panels):
        return True
    for index, panel in enumerate(panels):
        if panel.joined(extra).fits(label):
            panels[index] = panel.joined(extra)
            return True
    return False


def _apart(a: Hex, b: Hex) -> int:
    return 2 * abs(a.q - b.q) + abs(_line_of(a) - _line_of(b))


def _draw(
    panel: _Panel, width: int, summary: Summary, fighters: Sequence[FighterSummary], tokens: dict[str, str]
) -> list[str]:
    terrain = {ground.at: ground.terrain for ground in summary.terrain}
    littered = {item.at for item in summary.lying}
    columns = (panel.right - panel.left + 1) * (width + 1) + 1
    canvas = [[" "] * columns for _ in range(panel.bottom - panel.top + 3)]
    for at in panel.hexes():
        x, y = (at.q - panel.left) * (width + 1), _line_of(at) - panel.top
        fill = _FILLS.get(terrain.get(at, ""), "_")
        label = _occupants(at, width, fighters, tokens) or (fill * width if fill == "#" else str(at))
        floor = ("*" if at in littered else "").center(width, fill)
        # A hex's roof is the floor of the one above, which is drawn first.
        if canvas[y][x + 1] == " ":
            canvas[y][x + 1 : x + 1 + width] = "_" * width
        canvas[y + 1][x : x + width + 2] = f"/{label.center(width)}\\"
        canvas[y + 2][x : x + width + 2] = f"\\{floor}/"
    return ["".join(row).rstrip() for row in canvas]


def _occupants(at: Hex, width: int, fighters: Sequence[FighterSummary], tokens: dict[str, str]) -> str:
    here = [fighter for fighter in fighters if at in (fighter.at, fighter.sprawl)]
    if len(here) > 1:
        together = "+".join(tokens[fighter.name] for fighter in here)
        return f"[{together}]" if len(together) + 2 <= width else f"[x{len(here)}]"[:width]
    if not here:
        return ""
    token = tokens[here[0].name]
    return f"[{token}]{here[0].facing or ''}" if here[0].at == at else f"({token})"


def _legend_line(fighter: FighterSummary, token: str, drawn: bool) -> str:
    line = f"[{token}] {fighter.name} at {fighter.at}"
    if fighter.sprawl:
        line += f" and {fighter.sprawl}"
    if fighter.facing:
        line += f", facing {fighter.facing}"
    return line if drawn else f"{line} (too far off to draw)"
