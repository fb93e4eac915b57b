"""The state of the fight at a glance: a table, what lies about, the map, and what is awaited."""

from collections.abc import Iterator, Mapping
from textwrap import wrap
from typing import Any

from attrs import asdict

from fightlog.engine.cli.console import Tone, Toned, aligned, say, say_table, width_of
from fightlog.engine.cli.profile import profile_rows
from fightlog.engine.cli.story import say_fate
from fightlog.engine.fight import Fight
from fightlog.engine.queries import board, reference
from fightlog.engine.queries.screen import decision_for, question_for, stop_json
from fightlog.events.copying import but
from fightlog.events.history import Replayed
from fightlog.events.improvising import Effect
from fightlog.events.store.entry import Entry
from fightlog.events.words import slug
from fightlog.projections.narration.history import dispute_sentence
from fightlog.projections.narration.sentences import counted
from fightlog.projections.narration.wording import AFFECTED
from fightlog.projections.reports.house_rules import in_a_line
from fightlog.projections.reports.summary import (
    FighterSummary,
    Held,
    Holding,
    Lying,
    Points,
    Summary,
    Waiting,
    summarize,
)
from fightlog.projections.reports.text_map import draw_map
from fightlog.projections.state import State
from fightlog.projections.visibility.view import GM, View

WIDTH = 79
# With more fighters than this each gets one line, and `show NAME` has the rest.
FEW = 4

_HANDS = {"main": "main hand", "off": "off hand", "both": "both hands"}
_SPOTS = {"table": "on a table", "rack": "in a rack", "planted": "planted"}


def status_json(fight: Fight, at: str | None, view: View) -> dict[str, Any]:
    number, state = _moment(fight, at)
    data = {"entry": number, "question": decision_for(state, view), **asdict(summarize(state, view))}
    if at is None:
        timeline = fight.timeline
        disputes = [
            {"number": raised, "entry": dispute.entry, "by": dispute.by, "reason": dispute.reason}
            for raised, dispute in timeline.open_disputes().items()
        ]
        data |= {
            "branch": timeline.branch.name if view == GM else "",
            "disputes": disputes,
            "queue": list(timeline.queue),
        }
        data |= {"question": question_for(fight, view), "stopped": stop_json(fight, view)}
    return data


def say_status(fight: Fight, at: str | None = None) -> None:
    """Now, or just after the entry or mark `at`. Given a fighter's name instead, all about that one."""
    if at and not at.isdecimal() and slug(at) not in fight.timeline.marks:
        now = summarize(fight.state, GM)
        if named := tuple(each for each in now.fighters if slug(each.name) == slug(at.strip('"'))):
            _say_fighters(fight.state, but(now, fighters=named))
            _say_profile(fight.state, now, named[0].name)
            return
    number, state = _moment(fight, at)
    summary = summarize(state, GM)
    title = f"Round {summary.round}" if summary.round else "Setting up"
    turn = f", {summary.turn}'s turn" if summary.turn else ""
    turn = ", and the fight is finished" if summary.finished else turn
    is_crowded = len(summary.fighters) > FEW
    if is_crowded:
        # What scrolls off a small screen should be the map.
        _say_map_briefly(summary)
    say(Toned(title + turn, "strong"), f" (after #{number})" if number else "")
    if is_crowded:
        _say_crowd(state, summary)
    elif summary.fighters:
        _say_fighters(state, summary)
    for hold in summary.holds:
        say(_hold(hold))
    if summary.lying:
        _say_wrapped("Lying about: " + "; ".join(map(_lying, summary.lying)))
    for effect in summary.effects:
        _say_wrapped(_effect(effect))
    if summary.house:
        _say_wrapped(f"House rules: {in_a_line(summary.house)}.")
    for line in () if is_crowded else draw_map(summary):
        say(line)
    if at is None:
        _say_open_business(fight)
    else:
        say_fate(fight, fight.entry(number))
    if question := question_for(fight, GM) if at is None else reference.question(state):
        say(Toned(question, "strong"))


def _say_profile(state: State, summary: Summary, who: str) -> None:
    for label, text in profile_rows(state, who).items():
        head = f"     {label:<7} "
        for line in wrap(text, WIDTH - len(head), break_on_hyphens=False, break_long_words=False):
            say(Toned(head, "faint"), line)
            head = " " * len(head)
    for hold in summary.holds:
        if who in (hold.holder, hold.victim):
            say("     ", _hold(hold))


def say_question(fight: Fight) -> None:
    if question := question_for(fight, GM):
        say(Toned(question, "strong"))


def say_question_after_ruling(fight: Fight, entry: Entry | None) -> None:
    """A script's next line answers most questions, but a ruling can raise one that nobody foresaw."""
    if entry and entry.number and any(isinstance(event, Replayed) for event in entry.events):
        say_question(fight)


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
        _say_wrapped(f"Open since #{number}: {dispute_sentence(dispute)}", "warning")
    for number in timeline.queue:
        _say_wrapped(f"Queued for resume: #{number} {fight.entry(number).line}", "warning")


def _say_wrapped(text: str, tone: Tone = "plain") -> None:
    for line in wrap(text, WIDTH, subsequent_indent="    ", break_on_hyphens=False, break_long_words=False):
        say(Toned(line, tone))


def _say_map_briefly(summary: Summary) -> None:
    """The legend has a line for each fighter, and here they go two abreast."""
    lines = draw_map(summary)
    legend = [line for line in lines if line.startswith("[") and not line.startswith("[X]ne")]
    start = lines.index(legend[0]) if legend else 0
    for line in lines[:start]:
        say(line)
    say_table([[*legend[at : at + 2], ""][:2] for at in range(0, len(legend), 2)])
    for line in lines[start + len(legend) :]:
        say(line)


def _say_crowd(state: State, summary: Summary) -> None:
    labels = _gauge_labels(summary)
    titles = ("", "Fighter", "Side", "HP", "FP", *labels, "Holds")
    rows = [[Toned(title, "faint") for title in titles]]
    for fighter in summary.fighters:
        rows.append(
            [
                Toned(_sign(summary, fighter), "strong"),
                Toned(fighter.name, "strong" if fighter.status == "fighting" else "faint"),
                Toned(fighter.side),
                *_hp_and_fp(state, fighter),
                *_gauges(fighter, labels),
                Toned(", ".join(dict.fromkeys(item.name for item in fighter.held)) or "-"),
            ]
        )
    notes = ["State", *(", ".join(_notes(each, each.name == summary.turn)) for each in summary.fighters)]
    lines = aligned(rows)
    used = max(map(width_of, lines)) + 2
    for row, start, note in zip(rows, lines, notes, strict=True):
        first, *rest = wrap(note, max(20, WIDTH - used), break_on_hyphens=False) or [""]
        say(start, Toned(first and " " * (used - width_of(start)) + first, row[-1].tone))
        for line in rest:
            say(" " * used, line)
    told: set[str] = set()
    for fighter in summary.fighters:
        told.add(fighter.name)
        if gaps := {name: yards for name, yards in fighter.apart.items() if name not in told}:
            _say_wrapped(f"{fighter.name} is {_apart(gaps)}.")
        if fighter.lasting and fighter.status != "dead":
            _say_wrapped(f"{fighter.name} bears {_lasting(fighter)}.")
        if fighter.wait:
            _say_wrapped(f"{fighter.name} waits {_wait(fighter.wait)}.")
        if fighter.standing_defense and fighter.status == "fighting":
            say(f"{fighter.name} defends with {', '.join(fighter.standing_defense)}.")


def _notes(fighter: FighterSummary, acting: bool) -> Iterator[str]:
    """Only what is out of the ordinary."""
    if fighter.status != "fighting":
        yield fighter.status
        return
    yield from (word for word in _condition(fighter, acting).split(", ") if word != "standing")
    yield from (f"{item.name} {item.state}" for item in fighter.held if item.state != "ready")
    if fighter.maneuver not in ("", "attack", "move", "ready", "do-nothing"):
        yield _maneuver(fighter)


def _sign(summary: Summary, fighter: FighterSummary) -> str:
    return "?" if fighter.name == summary.pending else ">" if fighter.name == summary.turn else ""


def _effect(effect: Effect) -> str:
    turn = f"{effect.until_turn}'s turn in " if effect.until_turn else ""
    until = f"until {turn}round {effect.until_round}" if effect.until_round else "until it is ended"
    who = ", ".join(effect.fighters) or "everyone"
    return f'"{effect.name}": {effect.modifier:+} on {AFFECTED[effect.on]} for {who}, {until}.'


def _say_fighters(state: State, summary: Summary) -> None:
    sided = any(fighter.side != slug(fighter.name) for fighter in summary.fighters)
    labels = _gauge_labels(summary)
    titles = (
        "",
        "Fighter",
        "Side" if sided else "",
        "HP",
        "FP",
        *labels,
        "State",
        "Maneuver" if summary.round else "",
    )
    rows = [[Toned(title, "faint") for title in titles]]
    for fighter in summary.fighters:
        rows.append(
            [
                Toned(_sign(summary, fighter), "strong"),
                Toned(fighter.name, "strong" if fighter.status == "fighting" else "faint"),
                Toned(fighter.side if sided else ""),
                *_hp_and_fp(state, fighter),
                *_gauges(fighter, labels),
                Toned(_condition(fighter, fighter.name == summary.turn)),
                Toned(_maneuver(fighter)),
            ]
        )
    heading, *lines = aligned(rows)
    say(heading)
    for fighter, line in zip(summary.fighters, lines, strict=True):
        say(line)
        for label, text in _details(fighter).items():
            if text:
                say(Toned(f"     {label:<8}", "faint"), text)


def _hp_and_fp(state: State, fighter: FighterSummary) -> list[Toned]:
    low = board.running_low(state, fighter.name)
    return [_points(fighter.hp, low["hp"]), _points(fighter.fp, low["fp"])]


def _points(points: Points | None, low: bool | None = None) -> Toned:
    """The rules say when HP and FP are low. For any other pool it is only a hint."""
    if points is None:
        return Toned("?")
    low = 3 * points.now < points.full if low is None else low
    tone: Tone = "bad" if low else "warning" if points.now < points.full else "plain"
    return Toned(f"{points.now}/{points.full}", tone)


def _gauge_labels(summary: Summary) -> list[str]:
    return list(dict.fromkeys(gauge.label for fighter in summary.fighters for gauge in fighter.gauges))


def _gauges(fighter: FighterSummary, labels: list[str]) -> Iterator[Toned]:
    for gauge in map({gauge.label: gauge for gauge in fighter.gauges}.get, labels):
        if gauge is None or gauge.now is None:
            yield Toned("-" if fighter.hp else "?")
        else:
            yield Toned(str(gauge.now)) if gauge.full is None else _points(Points(gauge.now, gauge.full))


def _condition(fighter: FighterSummary, acting: bool) -> str:
    words = [] if fighter.status == "fighting" else [str(fighter.status)]
    words += [fighter.posture, *fighter.conditions, *fighter.notes]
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
        "is": _apart(fighter.apart),
        "bears": _lasting(fighter),
        "waits": _wait(fighter.wait) if fighter.wait else "",
        "defends": ", ".join(fighter.standing_defense or ()),
    }


def _apart(gaps: Mapping[str, int]) -> str:
    return "; ".join(
        f"{counted(yards, 'yard')} from {', '.join(name for name in gaps if gaps[name] == yards)}"
        for yards in dict.fromkeys(gaps.values())
    )


def _lasting(fighter: FighterSummary) -> str:
    return "; ".join(f"{each.name} {each.ends}" for each in fighter.lasting)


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
    notes = [hold.technique.replace("-", " ").title()] * bool(hold.technique) + ["choking"] * hold.choking
    return f"{_grasp(hold)} ({', '.join(notes)})." if notes else f"{_grasp(hold)}."


def _grasp(hold: Holding) -> str:
    if hold.item:
        return f"{hold.holder} has hold of {hold.victim}'s {hold.item}"
    if hold.pinned:
        return f"{hold.holder} pins {hold.victim}"
    using = f", using the {hold.using}" if hold.using else ""
    return f"{hold.holder} grapples {hold.victim} by the {hold.location.replace('-', ' ')}{using}"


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
