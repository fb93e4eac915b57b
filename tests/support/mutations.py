"""Spoiling real lines, sheets and logs at random. A seed is enough to repeat any of it."""

import copy
import re
from functools import cache

import attrs
import msgpack

from fightlog.engine import Fight
from fightlog.engine.formats.scripts.script import play_file, read_script
from fightlog.engine.notation import is_blank
from fightlog.events.store.codec import pack_command, pack_events
from fightlog.events.store.entry import NO_HASH

from support.paths import ROOT

FIXTURES = sorted((ROOT / "fixtures").rglob("*.fight"))

# Clears the screen, sets the window's title, rings, overprints and reverses the line.
ESCAPES = "\x1b[2J\x1b]0;x\x07\x9b31m\r\x08\u202e"
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

NUMBERS = (0, 1, -1, 2, 3, 7, 18, 30, 99, 200, 201, 1000, -1000, 100_000, 10**6, -(10**6), 10**9, 2**63 - 1)
WORDS = (
    *('"', "\\", "=", ",", "*", "#", ".", "-", "+", " ", "\t", "\0", "“", "†", "\ud800", "²", "٣", "İ", "ß"),
    *("", "all", "none", "gm", "nan", "inf", "1e99", "0.0", "0d", "200dx9999", "1d(0.001)", "x0", "C", "0,0"),
    *("9" * 5000, "9" * 400, "x" * 81, "{0}", "%s", "[b]", "..", "/", "10000,-10000", "+=1000000", ESCAPES),
)
JUNK = (None, True, False, 0.0, -0.5, 1e308, float("nan"), "", "x", "9" * 400, ESCAPES, [], [[]], {}, {"": 0})


@cache
def fixture(path):
    fight = Fight()
    list(play_file(fight, path))
    return fight


@cache
def lines_of(path):
    return [line for line in read_script(path) if not is_blank(line)]


def spoiled_line(rng, line):
    words = line.split() or [""]
    for _ in range(rng.choice((1, 1, 1, 2, 4))):
        at = rng.randrange(len(words))
        word, other = words[at], rng.choice(rng.choice(lines_of(rng.choice(FIXTURES))).split())
        key, cut = word[: word.find("=") + 1], rng.randint(0, len(word))
        words[at] = rng.choice(
            (
                key + rng.choice(WORDS),
                key + str(rng.choice(NUMBERS)),
                key + other.rpartition("=")[2],
                re.sub(r"\d+", lambda _: str(rng.choice(NUMBERS)), word),
                word[:cut] + rng.choice(WORDS) + word[cut:],
                word[:cut],
                f"{word} {word}",
                f"{word} {other}",
                f"{word} {other[: other.find('=') + 1]}{rng.choice(NUMBERS)}",
                other,
            )
        )
    return " ".join(words)


def _given_fields(shape):
    return [field for field in attrs.fields(type(shape)) if field.init]


def spoiled_shape(rng, shape):
    """A typed command, or the sheet within one, with a field of any type at all."""
    if isinstance(shape, tuple) and shape:
        at = rng.randrange(len(shape))
        return (*shape[:at], spoiled_shape(rng, shape[at]), *shape[at + 1 :])
    if not attrs.has(type(shape)):
        return rng.choice((*JUNK, *NUMBERS, *WORDS, 10**5000, b"x", (None,), ((),), object(), {1}, int))
    fields = _given_fields(shape)
    given = [field for field in fields if getattr(shape, field.name) != field.default]
    name = rng.choice(given if given and rng.random() < 0.6 else fields).name
    value = spoiled_shape(rng, getattr(shape, name) if rng.random() < 0.9 else None)
    return attrs.evolve(shape, **{name: value})


def stretched(rng, value, names):
    """Of the same type throughout, even in a field that a log leaves out because it is at its default."""
    if attrs.has(type(value)) and (fields := _given_fields(value)):
        name = rng.choice(fields).name
        return attrs.evolve(value, **{name: stretched(rng, getattr(value, name), names)})
    if type(value) is tuple and value and rng.random() < 0.8:
        at = rng.randrange(len(value))
        return (*value[:at], stretched(rng, value[at], names), *value[at + 1 :])
    if type(value) in (int, float):
        return type(value)(rng.choice(NUMBERS))
    if type(value) is tuple:
        return value * rng.choice((0, 2))
    return rng.choice({bool: (not value,), str: ("", ESCAPES, *names)}.get(type(value), (value,)))


def places(tree):
    """Each container and key in nested lists and dicts."""
    for key in tree if isinstance(tree, dict) else range(len(tree)):
        yield tree, key
        if isinstance(tree[key], dict | list):
            yield from places(tree[key])


def spoil_tree(rng, tree, donors):
    """Mostly with a value of the same type, since that gets further in."""
    if not (spots := list(places(tree))):
        return
    holder, key = rng.choice(spots)
    old, chance = holder[key], rng.random()
    alike = [each[at] for each, at in donors if type(each[at]) is type(old)]
    if chance < 0.12:
        del holder[key]
    elif chance < 0.2:
        holder[key] = copy.deepcopy(rng.choice(JUNK))
    elif chance < 0.35 and isinstance(holder, list):
        holder.insert(key, copy.deepcopy(rng.choice([old, *alike[:3]])))
    elif chance < 0.35:
        donor, at = rng.choice(donors)
        holder[str(at)] = copy.deepcopy(donor[at])
    elif type(old) in (int, float):
        holder[key] = type(old)(rng.choice((*NUMBERS, old + 1, old - 1) if abs(old) < 2**62 else NUMBERS))
    elif type(old) is str and chance < 0.7:
        digits = re.sub(r"\d+", lambda _: str(rng.choice(NUMBERS)), old)
        holder[key] = rng.choice((old + ESCAPES, digits, rng.choice(WORDS).replace("\ud800", "")))
    else:
        holder[key] = not old if type(old) is bool else copy.deepcopy(rng.choice(alike or JUNK))


def spoiled_bytes(rng, data):
    data = bytearray(data)
    for _ in range(rng.choice((1, 1, 2, 8))):
        at, source, length = (
            rng.randrange(len(data)),
            rng.randrange(len(data)),
            rng.choice((1, 1, 4, 60, 4096)),
        )
        new = rng.choice((rng.randbytes(length), bytes(length), data[source : source + length], b"\xff"))
        data[at : at + (len(new) if rng.random() < 0.9 else 0)] = new
    return bytes(data)


def resealed(records):
    previous = NO_HASH
    for number, record in enumerate(records, 1):
        record = record._replace(number=number).sealed(previous)
        previous = record.hash
        yield record


def forged(rng, entries):
    """The records of a log whose chain is intact, and whose story is not."""
    records = [entry.record for entry in entries]
    names = sorted({word for entry in entries for word in entry.line.split()[:3]})
    for entry in rng.choices(entries, k=rng.choice((0, 1, 3, 6))):
        events, command = (stretched(rng, part, names) for part in (entry.events, entry.command))
        records[entry.number - 1] = entry.record._replace(
            events=pack_events(events), command=pack_command(command)
        )
    for _ in range(rng.choice((0, 0, 1, 2))):
        at, other, chance = rng.randrange(len(records)), rng.choice(records), rng.random()
        record = records[at]
        if chance < 0.82:
            part = "events" if chance < 0.65 else "command"
            tree = msgpack.unpackb(getattr(record, part))
            donors = list(places([msgpack.unpackb(getattr(each, part)) for each in (other, record)]))
            spoil_tree(rng, tree, donors)
            records[at] = record._replace(**{part: msgpack.packb(tree)})
        elif chance < 0.9:
            part = rng.choice(("parent", "replaces", "rules", "time"))
            number = rng.choice((rng.randint(0, at), rng.choice(NUMBERS), None if part[0] == "p" else at))
            records[at] = record._replace(**{part: number})
        elif chance < 0.93:
            records[at] = record._replace(**{rng.choice(("line", "author")): rng.choice(("", ESCAPES))})
        else:
            part = rng.choice(("events", "command"))
            records[at] = record._replace(**{part: getattr(other, part)})
    return list(resealed(records))
