"""The state of the fight at a glance: a table, what lies about, the map, and what is awaited."""

from typing import Any

from attrs import asdict

from fightlog.engine import reference
from fightlog.engine.cli.console import Tone, Toned, aligned, say
from fightlog.engine.cli.story import say_fate
from fightlog.engine.fight import Fight
from fightlog.events.entry import Entry
from fightlog.events.refereeing import Replayed
from fightlog.events.words import slug
from fightlog.projections.narration.refereeing import dispute_sentence
from fightlog.projections.state import State
from fightlog.projections.summary import (
    FighterSummary,
    Held,
    Holding,
    Lying,
    Points,
    Summary,
    Waiting,
    summarize,
)
from fightlog.projections.text_map import draw_map
from fightlog.projections.view import GM, View

_HANDS = {"main": "main hand", "off": "off hand", "both": "both hands"}
_SPOTS = {"table": "on a table", "rack": "in a rack", "planted": "planted"}


def status_json(fight: Fight, at: str | None = None, view: View = GM) -> dict[str, Any]:
    number, state = _moment(fight, at)
    data = {"entry": number, "question": reference.question(state), **asdict(summarize(state, view))}
    if at is None:
        timeline = fight.timeline
        disputes = [
            {"number": raised, "entry": dispute.entry, "by": dispute.by, "reason": dispute.reason}
            for raised, dispute in timeline.open_disputes().items()
        ]
        data |= {"branch": timeline.branch.name, "disputes": disputes, "queue": list(timeline.queue)}
    return data


def say_status(fight: Fight, at: str | None = None) -> None:
    """Now, or just after the entry or mark `at`."""
    number, state = _moment(fight, at)
    summary = summarize(state)
    title = f"Round {summary.round}" if summary.round else "Setting up"
    turn = f", {summary.turn}'s turn" if summary.turn else ""
    say(Toned(title + turn, "strong"), f" (after #{number})" if number else "")
    if summary.fighters:
        _say_fighters(summary)
    for hold in summary.holds:
        say(_hold(hold))
    if summary.lying:
        say("Lying about: ", "; ".join(map(_lying, summary.lying)))
    for line in draw_map(summary):
        say(line)
    if at is None:
        _say_open_business(fight)
    else:
        say_fate(fight, fight.entry(number))
    say_question(state)


def say_question(state: State) -> None:
    if question := reference.question(state):
        say(Toned(question, "strong"))


def say_question_after_ruling(fight: Fight, entry: Entry | None) -> None:
    """A script's next line answers most questions, but a ruling can raise one that nobody foresaw."""
    if entry and entry.number and any(isinstance(event, Replayed) for event in entry.events):
        say_question(fight.state)


def _moment(fight: Fight, at: str | None) -> tuple[int, State]:
    if at is None:
        return fight.last, fight.state
    number = fight.entry(at).number
    return number, fight.state_at(number)


def _say_open_business(fight: Fight) -> None:
    timeline = fight.timeline
    if len(timeline.branches) > 1:
        others = ", ".join(each.name for each in timeline.branches.values() if each is not timeline.branch)
        say(f"On the branch {timeline.branch.name} (also: {others}).")
    for number, dispute in timeline.open_disputes().items():
        say(Toned(f"Open since #{number}: {dispute_sentence(dispute)}", "warning"))
    for number in timeline.queue:
        say(Toned(f"Queued for resume: #{number} {fight.entry(number).line}", "warning"))


def _say_fighters(summary: Summary) -> None:
    sided = any(fighter.side != slug(fighter.name) for fighter in summary.fighters)
    titles = (
        "",
        "Fighter",
        "Side" if sided else "",
        "HP",
        "FP",
        "State",
        "Maneuver" if summary.round else "",
    )
    rows = [[Toned(title, "faint") for title in titles]]
    for fighter in summary.fighters:
        sign = "?" if fighter.name == summary.pending else ">" if fighter.name == summary.turn else ""
        rows.append(
            [
                Toned(sign, "strong"),
                Toned(fighter.name, "strong" if fighter.status == "fighting" else "faint"),
                Toned(fighter.side if sided else ""),
                _points(fighter.hp),
                _points(fighter.fp),
                Toned(_condition(fighter, fighter.name == summary.turn)),
                Toned(_maneuver(fighter)),
            ]
        )
    heading, *lines = aligned(rows)
    say(*heading)
    for fighter, line in zip(summary.fighters, lines, strict=True):
        say(*line)
        for label, text in _details(fighter).items():
            if text:
                say(Toned(f"     {label:<8}", "faint"), text)


def _points(points: Points | None) -> Toned:
    if points is None:
        return Toned("?")
    tone: Tone = "bad" if 3 * points.now < points.full else "warning" if points.now < points.full else "plain"
    return Toned(f"{points.now}/{points.full}", tone)


def _condition(fighter: FighterSummary, acting: bool) -> str:
    words = [] if fighter.status == "fighting" else [str(fighter.status)]
    words += [fighter.posture, *fighter.conditions]
    if fighter.shock and acting:
        words.append(f"shock -{fighter.shock}")
    if fighter.next_shock and fighter.status == "fighting":
        words.append(f"shock -{fighter.next_shock} next turn")
    words += [f"{part.replace('-', ' ')} crippled" for part in fighter.crippled]
    return ", ".join(words)


def _maneuver(fighter: FighterSummary) -> str:
    if fighter.status != "fighting":
        return ""
    return f"{fighter.maneuver} ({fighter.option})" if fighter.option else fighter.maneuver


def _details(fighter: FighterSummary) -> dict[str, str]:
    stowed = [
        _several(item.title, item.count) + (f" ({item.place})" if item.place else "")
        for item in fighter.stowed or ()
    ]
    return {
        "holds": "; ".join(map(_held, fighter.held)),
        "stowed": "; ".join(stowed),
        "waits": _wait(fighter.wait) if fighter.wait else "",
    }


def _held(item: Held) -> str:
    notes = [item.state, _HANDS.get(item.hands or "", "")]
    if item.grip != "regular":
        notes.append(f"{item.grip} grip")
    if item.half_sword:
        notes.append("half-sword")
    if item.reach is not None:
        notes.append(f"reach {item.reach or 'C'}")
    if item.shots is not None:
        notes.append(f"{item.shots} loaded" if item.shots else "not loaded")
    return f"{item.title} ({', '.join(filter(None, notes))})"


def _wait(wait: Waiting) -> str:
    trigger = [
        f"for={wait.watch}" if wait.watch else "",
        f'"{wait.text}"' if wait.text else "",
        f"who={wait.foe}" if wait.foe else "",
        f"side={wait.side}" if wait.side else "",
    ]
    return f"{' '.join(filter(None, trigger))}, to {wait.response}"


def _hold(hold: Holding) -> str:
    if hold.item:
        return f"{hold.holder} has hold of {hold.victim}'s {hold.item}."
    if hold.pinned:
        return f"{hold.holder} pins {hold.victim}."
    using = f", using the {hold.using}" if hold.using else ""
    return f"{hold.holder} grapples {hold.victim} by the {hold.location.replace('-', ' ')}{using}."


def _lying(item: Lying) -> str:
    words = [
        f"{item.owner}'s" if item.owner else "",
        "broken" if item.broken else "",
        _several(item.title, item.count),
        _SPOTS.get(item.on, ""),
        f"at {item.at}" if item.at else "",
    ]
    return " ".join(filter(None, words))


def _several(title: str, count: int) -> str:
    return title if count == 1 else f"{title} x{count}"
