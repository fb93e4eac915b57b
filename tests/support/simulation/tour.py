"""Random play that sets out from the lines of fixtures, so a rule is simulated as soon as it has one."""

from collections.abc import Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random
from unittest.mock import patch

from attrs import frozen

from fightlog.engine import Fight
from fightlog.engine.formats.scripts.fixtures import SEED
from fightlog.engine.history import drafter
from fightlog.engine.kernel.rulebook import RULES
from fightlog.events.store.entry import Entry

from support.paths import ROOT
from support.simulation import reach, tables
from support.simulation.machine import RULES_REACHED, UNCITED, Table


@frozen
class Stop:
    """A fixture just before one of its `lines`, and the rules that the first of them reaches."""

    script: Path
    past: Sequence[Entry]
    lines: Sequence[str]
    rules: set[str]
    begun: bool

    def __str__(self):
        return f"{self.script.relative_to(ROOT)}, before `{self.lines[0]}`"


def stops_in(script):
    return _play([script])[0]


def _play(scripts):
    found, played = [], []
    for script in scripts:
        fight, lines = Fight(), tables.declarations_of(script)
        for index, line in enumerate(lines):
            past, begun = fight.timeline.entries[:], fight.state.begun
            # The seed must be in the log, and in no entry of its own, since fixtures refer to their numbers.
            with patch.object(drafter.secrets, "token_hex", lambda size: SEED):
                entry, rules = reach.declare(fight, line, folder=script.parent)
            found.append(Stop(script, past, lines[index:], rules, begun))
            played.append((fight, entry))
    return found, played


def every_stop():
    """Of all the fixtures, with a stop for each rule that none of them cites."""
    found, played = _play(tables.FIXTURES)
    UNCITED.update(set(RULES).difference(*(stop.rules for stop in found)))
    left = set(UNCITED)
    for stop, (fight, entry) in zip(found, played, strict=True):
        if stop.begun:
            stop.rules.update(reach.unspoken(fight, entry, left))
            left -= stop.rules
    return found


def one_for_each_rule(stops):
    """Lazily, since straying from one stop may reach the rules of another."""
    return (stop for stop in sorted(stops, key=lambda stop: -len(stop.rules)) if stop.rules - RULES_REACHED)


def stray_from(stop, seed, *, far):
    """Plays the fixture's line, takes it back and plays it otherwise. To go `far` is to do anything next."""
    rng = Random(f"{seed} {stop} {len(stop.past)}")
    with _table(stop.past, f"From {stop}, with seed {seed}:") as table:
        player = table.player(rng.random())
        table.try_and_take_back(player, stop.lines[0], folder=stop.script.parent)
        table.step(player, player.varied(stop.lines[0]))
        table.script = list(stop.lines[1:])
        table.play_on(player, 2)
        table.hear_the_players(player, 1)
        if far:
            rng.choice(table.ways_on())(rng.random())
            table.script = []
            rng.choice(table.ways_on())(rng.random())


def play_a_campaign(seed):
    """A random table with a campaign's extras, and every way of playing on."""
    rng = Random(seed)
    with _table((), f"From `play_a_campaign({seed})`:") as table:
        table.set_up(seed, rng.choice(("campaign", "campaign", "stances")))
        for way_on in rng.sample(table.ways_on(), len(table.ways_on())):
            way_on(rng.random())
    return table.fight


@contextmanager
def _table(past, title):
    table = Table(past)
    try:
        with patch.object(drafter.secrets, "token_hex", lambda size: SEED), ExitStack() as stack:
            stack.callback(table.teardown)
            yield table
    except BaseException as fault:
        fault.add_note("\n  ".join([title, *table.lines]))
        raise
