"""A log that any release stored opens, whole, in this one."""

import json
import sqlite3
from contextlib import closing
from hashlib import sha256

import msgpack
import pytest

from fightlog.engine import Fight
from fightlog.events.store import sqlite
from fightlog.events.store.upcasters import UPCASTERS
from fightlog.projections.narration import tell
from fightlog.projections.visibility.view import GM

from support.freezing import LOGS, SCHEMA, broken_by, missing_tags, outcome_of, schema

FROZEN = sorted(LOGS.glob("*.fightlog"))


@pytest.mark.parametrize("log", FROZEN, ids=lambda log: log.stem)
def test_a_frozen_log_opens_to_its_state(log):
    with Fight.open(log, read_only=True) as fight:
        assert outcome_of(fight) == json.loads(log.with_suffix(".json").read_text("utf-8"))
        assert any([tell(entry, fight.timeline.state_before(entry), GM) for entry in fight.entries()])  # noqa: C419


def test_the_frozen_logs_hold_every_event_and_command():
    assert not missing_tags(), "Run: cd tests && python -m support.freezing"


def test_no_stored_shape_changes_without_an_upcaster():
    frozen, now = json.loads(SCHEMA.read_text("utf-8")), schema()
    assert list(broken_by(now, frozen)) == []
    assert [tag for tag in frozen if "." in tag and tag not in now and tag not in UPCASTERS] == []
    assert frozen | now == frozen, "Run: cd tests && python -m support.freezing"


@pytest.mark.parametrize(
    ("fields", "breaks"),
    [
        ({"hp": "int", "on": 'a|b|c = "a"', "note": 'str = ""'}, False),
        ({"hp": "float", "on": 'a|b = "a"'}, True),
        ({"hp": "[int]", "on": 'a|b = "a"'}, True),
        ({"hp": "int", "on": 'a|b = "b"'}, True),
        ({"hp": "int", "on": 'a = "a"'}, True),
        ({"hp": "int", "on": 'a|b = "a"', "note": "str"}, True),
        ({"lost": "int = 0", "on": 'a|b = "a"'}, True),
    ],
)
def test_only_an_addition_leaves_a_shape_unbroken(fields, breaks):
    frozen = {"hurt.1": {"hp": "int", "on": 'a|b = "a"'}}
    assert any(broken_by({"hurt.1": fields}, frozen)) == breaks


def read_by_the_manual(log):
    """Another reader, from docs/log-format.md alone: the last hash, and the head."""
    with closing(sqlite3.connect(f"{log.as_uri()}?mode=ro", uri=True)) as db:
        rows = db.execute("SELECT * FROM entries ORDER BY number").fetchall()
    previous, heads, stands, branch = bytes(32), {0: 0}, {"main": 0}, "main"
    inserted = 0
    for *columns, stored_hash in rows:
        previous = sha256(previous + msgpack.packb(columns)).digest()
        assert previous == stored_hash
        number, _, _, parent, replaces, _, _, _, events = columns
        if parent is not None:
            stands[branch] = number if replaces is None and inserted != number else stands[branch]
            heads[number] = heads[stands[branch]] = number
        for tag, fields in msgpack.unpackb(events):
            inserted = number + 1 if tag == "inserted.1" else inserted
            if tag == "replayed.1":
                heads[number], stands[branch] = fields["base"], number
            branch = fields["name"] if tag in ("branched.1", "switched.1") else branch
            to = {"undone.1": "to", "branched.1": "start", "redone.1": "steps"}.get(tag)
            if to:
                stands[branch] = fields[to][-1] if to == "steps" else fields[to]
    return previous.hex(), heads[stands[branch]]


def test_the_manual_is_enough_to_write_another_reader():
    manual = (LOGS.parents[1] / "docs" / "log-format.md").read_text("utf-8")
    assert all(statement in manual for statement in sqlite.SCHEMA)
    assert f"{sqlite.APPLICATION_ID:#x}" in manual
    for log in FROZEN:
        outcome = json.loads(log.with_suffix(".json").read_text("utf-8"))
        assert read_by_the_manual(log) == (outcome["hash"], outcome["heads"][-1])
