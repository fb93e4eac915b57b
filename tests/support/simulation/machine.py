"""The whole product as one state machine: a fight on disk, and a second one that only ever reads the file."""

import os
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from fightlog.engine import Fight
from fightlog.engine.commands.base import Declaration
from fightlog.engine.commands.quoting import quote
from fightlog.events.shapes import SHAPES, Event
from fightlog.events.store.sqlite import SqliteLog
from fightlog.projections.narration import tell
from fightlog.projections.visibility.view import GM, View

from support.simulation import invariants, reach, tables
from support.simulation.player import Player

# Hypothesis picks the kind of step and a seed, which is enough to replay it. Play comes in runs, to get deep.
STEPS_OF_PLAY = 12
seeds = st.integers(0, 2**32)

TALLY = Counter()
REACHED = set()
RULES_REACHED = set()
# Leaves out what only a fixture's own line reached, played from the fixture's own state.
BY_CHANCE = set()
# No fixture cites these, so they are known only by the difference that they make.
UNCITED = set()


def never_reached():
    kinds = [kind for kind in SHAPES.values() if issubclass(kind, Event | Declaration)]
    return sorted(kind.tag for kind in kinds if kind not in REACHED)


def sets_rules_aside(entry):
    return "waive=" in entry.line or "house " in entry.line


class Table(RuleBasedStateMachine):
    def __init__(self, past=()):
        super().__init__()
        # Commits wait for the disk, so the long run keeps its files in memory where it can.
        self.folder = tempfile.TemporaryDirectory(dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else None)
        self.path = Path(self.folder.name, "simulated.fightlog")
        SqliteLog.create(self.path, (entry.record for entry in past))
        self.fight = Fight.open(self.path)
        self.restored = Fight.open(self.path, read_only=True)
        self.script = []
        self.began_at = self.fight.last
        self.salt = 0
        self.lines = []
        self.waived = any(map(sets_rules_aside, past))

    def teardown(self):
        """Entries never change, so each is decided again once, here. A fixture's own have their own test."""
        with self.folder, self.fight, self.restored:
            invariants.check_no_drift(self.fight, after=0 if self.fight.timeline.ruled else self.began_at)
            invariants.check_rolls_and_queue(self.fight)

    @initialize(seed=seeds, start=st.sampled_from(["plain", "campaign", "stances", "fixture"]))
    def set_up(self, seed, start):
        self.salt = seed
        if start == "fixture":
            self.script = tables.set_up_as_a_fixture(self.fight, Random(seed))
        else:
            tables.set_up(self.fight, Random(seed), start == "stances", campaign=start != "plain")
        for entry in self.fight.entries():
            self.note(entry)
            self.waived = self.waived or sets_rules_aside(entry)

    @rule(seed=seeds)
    def play(self, seed):
        self.play_on(self.player(seed), STEPS_OF_PLAY)
        invariants.check_someone_can_act(self.fight)

    def play_on(self, player, steps):
        for _ in range(steps):
            # Straying from a fixture reaches situations that chance alone never builds.
            on_script = self.script and player.rng.random() < 0.7
            line = self.script.pop(0) if on_script else player.line_of_play()
            self.step(player, player.varied(line) if on_script and player.rng.random() < 0.4 else line)

    @rule(seed=seeds)
    def referee_and_play_on(self, seed):
        player = self.player(seed)
        for _ in range(3):
            self.step(player, player.line_of_refereeing())
        self.play(seed)

    @rule(seed=seeds)
    def mend_the_past_and_play_on(self, seed):
        player = self.player(seed)
        self.step(player, player.line_of_mending())
        for _ in range(6):
            if self.fight.timeline.queue:
                self.step(player, player.line_of_resuming())
        self.step(player, "resume drop")
        self.play(seed)

    @rule(seed=seeds)
    def call_for_table_dice_and_play_on(self, seed):
        player = self.player(seed)
        self.step(player, "set dice table")
        for _ in range(4):
            self.step(player, f"call {quote(player.sensible() or 'begin', always=True)}")
            for _ in range(8):
                if self.fight.timeline.called:
                    self.step(player, player.line_while_a_die_is_awaited())
            self.step(player, "withdraw")
        self.step(player, "set dice engine")
        self.play(seed)

    @rule(seed=seeds)
    def close_and_reopen_and_play_on(self, seed):
        old = self.fight
        old.close()
        self.fight = Fight.open(self.path)
        self.compare(old, self.fight)
        assert [entry.hash for entry in self.fight.entries()] == [entry.hash for entry in old.entries()]
        TALLY["steps"] += 1
        self.play(seed)

    @rule(seed=seeds)
    def change_the_circumstances_and_play_on(self, seed):
        player = self.player(seed)
        for _ in range(4):
            self.step(player, player.borrowed(player.rng.choice(tables.circumstances())))
        self.play(seed)

    @rule(seed=seeds)
    def think_twice_and_play_on(self, seed):
        player = self.player(seed)
        for _ in range(4):
            line = player.line_of_play()
            self.try_and_take_back(player, line)
            self.step(player, line)
        self.play(seed)

    @rule(seed=seeds)
    def let_the_players_speak_and_play_on(self, seed):
        player = self.player(seed)
        self.hear_the_players(player, 6)
        self.play(seed)

    def hear_the_players(self, player, steps):
        for _ in range(steps):
            by = player.rng.choice(list(self.fight.state.fighters) or [None])
            self.step(player, player.line_of_play(), by=by)

    def ways_on(self):
        return [getattr(self, name) for name in vars(Table) if name.endswith("_and_play_on")]

    def try_and_take_back(self, player, line, folder=None):
        before, live = self.fight.state, self.fight.timeline.live[:]
        entry = self.step(player, line, folder, scripted=folder is not None)
        if entry and self.fight.timeline.live[:] == [*live, entry.number] and self.step(player, "undo"):
            assert self.fight.state == before

    def player(self, seed):
        """Hypothesis favors small seeds, and the salt keeps them from playing alike."""
        self.salt += 1
        return Player(Random(f"{seed} {self.salt}"), self.fight)

    def step(self, player, line, folder=None, scripted=False, by=None):
        last, state = self.fight.last, self.fight.state
        self.lines.append(f"{line}  # by {by}" if by else line)
        entry, rules = reach.declare(self.fight, line, folder=folder, by=by)
        rules |= reach.unspoken(self.fight, entry, UNCITED - BY_CHANCE)
        self.lines[-1] += f"  # {entry.number}" if entry else "  # turned down"
        RULES_REACHED.update(rules)
        BY_CHANCE.update(() if scripted else rules)
        TALLY["steps"] += 1
        TALLY["accepted"] += entry is not None
        if entry is None or not entry.number:
            assert (self.fight.last, self.fight.state) == (last, state)
        for stored in self.fight.timeline.entries[last:]:
            self.waived = self.waived or sets_rules_aside(stored)
            self.note(stored)
            invariants.check_entry(self.fight, stored)
            before = self.fight.timeline.state_before(stored)
            for view in (GM, View("red")):
                tell(stored, before, view)
        if any(number > last for number in self.fight.timeline.ruled):
            invariants.check_rolls_and_queue(self.fight)
        if self.fight.timeline.ruled and entry:
            invariants.check_no_roll_is_a_copy(self.fight)
        if not self.waived:
            invariants.check_hands(self.fight.state)
        self.restored.refresh()
        self.compare(self.fight, self.restored)
        return entry

    def compare(self, live, restored):
        assert restored.state == live.state
        for part in ("live", "marks", "branches", "queue", "seed"):
            assert getattr(restored.timeline, part) == getattr(live.timeline, part)

    def note(self, entry):
        REACHED.update(map(type, (entry.command, *entry.events)))
