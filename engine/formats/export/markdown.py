"""The story as a Markdown page, with how everyone stands at its end."""

from collections.abc import Iterator

from fightlog.engine.fight import Fight
from fightlog.engine.formats.export.prose import plain, story, what_next
from fightlog.engine.formats.export.selection import Exported, Selection
from fightlog.projections.reports.summary import FighterSummary, Held, Points, summarize


def render(fight: Fight, selection: Selection) -> Exported:
    lines = []
    for heading, number, text in story(fight, selection):
        if heading:
            lines += ["", f"## {heading}", ""]
        lines.append(f"- `#{number}` {plain(text)}")
    lines += ["", "## Now", "", *_table(summarize(fight.state, selection.view).fighters)]
    lines.append(f"**Next:** {plain(what_next(fight, selection.view))}")
    return Exported("\n".join(lines).lstrip() + "\n")


def _table(fighters: tuple[FighterSummary, ...]) -> Iterator[str]:
    if not fighters:
        return
    yield "| Fighter | Side | HP | FP | State | In hand |"
    yield "|---|---|---|---|---|---|"
    for fighter in fighters:
        out = [] if fighter.status == "fighting" else [fighter.status]
        state = ", ".join([*out, fighter.posture, *fighter.conditions])
        held = ", ".join(map(_held, fighter.held))
        cells = (fighter.name, fighter.side, _points(fighter.hp), _points(fighter.fp), state, held)
        yield f"| {' | '.join(map(plain, cells))} |"
    yield ""


def _held(item: Held) -> str:
    return item.title if item.state == "ready" else f"{item.title} ({item.state})"


def _points(points: Points | None) -> str:
    return f"{points.now}/{points.full}" if points else ""
