"""Spoiled GCA characters, maps, pictures and includes give only the documented errors, and append nothing."""

import copy
import json
import re
import tempfile
from contextlib import suppress
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fightlog.engine import Fight, FightlogError, Unreadable
from fightlog.engine.formats.export import export
from fightlog.engine.formats.sheets import read_bytes

from .test_fuzz import check_it_reads_back, fight_with
from support.maps import vtt
from support.mishaps import LONG
from support.mutations import (
    FIXTURES,
    NUMBERS,
    WORDS,
    lines_of,
    places,
    spoil_tree,
    spoiled_bytes,
    spoiled_line,
)
from support.paths import SHEETS
from support.pictures import picture_file
from support.playing import played


def is_accepted(fight, line, folder):
    last = fight.last
    try:
        fight.declare(line, folder=folder)
    except FightlogError:
        assert fight.last == last
        return False
    return True


def spoil_an_element(rng, root):
    parent = rng.choice([each for each in root.iter() if len(each)])
    element, other = rng.choice(parent), rng.choice(list(root.iter()))
    chance = rng.random()
    if chance < 0.15:
        parent.remove(element)
    elif chance < 0.3:
        parent.append(copy.deepcopy(rng.choice((element, other))))
    elif chance < 0.4:
        element.tag, element.attrib = other.tag, dict(other.attrib)
    else:
        digits = re.sub(r"\d+", lambda _: str(rng.choice(NUMBERS)), element.text or "")
        word = rng.choice([word for word in WORDS if word.isprintable()])
        element.text = rng.choice((digits, word, digits + word, other.text))


def spoil_a_gca_character(rng, _folder):
    root = ElementTree.parse(SHEETS / "brannoc.gca5").getroot()
    for _ in range(rng.choice((1, 3, 10, 30))):
        if len(root):
            spoil_an_element(rng, root)
    data = ElementTree.tostring(root, rng.choice(("utf-8", "utf-16")))
    try:
        found = read_bytes(spoiled_bytes(rng, data) if rng.random() < 0.1 else data, "a.gca5")
    except Unreadable:
        return False
    fight_with(rng, found)
    return True


def spoil_a_map(rng, folder):
    tree, donors = json.loads(vtt()), list(places(json.loads(vtt())))
    for _ in range(rng.choice((1, 1, 2, 5))):
        spoil_tree(rng, tree, donors)
    data = json.dumps(tree).encode()
    (folder / "a.uvtt").write_bytes(spoiled_bytes(rng, data) if rng.random() < 0.1 else data)
    fight = played("seed maps", "fighter A at=4,2 facing=s", "fighter B at=12,0")
    is_laid = is_accepted(fight, "map a.uvtt feet=5", folder)
    for line in (spoiled_line(rng, "map feet=10 x=0.5 y=-1"), "begin", "A open", "A move to=5,2", "undo"):
        is_accepted(fight, line, folder)
    check_it_reads_back(fight)
    return is_laid


def spoil_a_picture(rng, folder):
    data = picture_file(kind=rng.choice(("PNG", "JPEG", "WEBP", "GIF")))
    (folder / "a").write_bytes(spoiled_bytes(rng, data))
    fight = played("fighter A")
    is_taken = is_accepted(fight, rng.choice(("A portrait a", "map a yards=20")), folder)
    export(fight, "html")
    check_it_reads_back(fight)
    return is_taken


def spoil_included_files(rng, folder):
    """A fixture's setup, cut in two files that may include each other or what is not there."""
    lines = [line for line in lines_of(rng.choice(FIXTURES))[:20] if not line.startswith("expect")]
    lines = [spoiled_line(rng, line) if rng.random() < 0.05 else line for line in lines]
    cut, stray = rng.randint(0, len(lines)), f"include {rng.choice(('a', 'b', '.', *WORDS))}"
    for name, part in (("a", [*lines[:cut], "include b"]), ("b", lines[cut:] + [stray] * (cut % 4 == 0))):
        data = rng.choice(("\n", "\r\n")).join(["", *part, ""]).encode(errors="replace")
        (folder / name).write_bytes(spoiled_bytes(rng, data) if rng.random() < 0.1 else data)
    fight = Fight()
    is_included = is_accepted(fight, "include a", folder)
    with suppress(FightlogError):
        fight.undo()
    check_it_reads_back(fight)
    return is_included


@pytest.mark.parametrize("trial", [spoil_a_gca_character, spoil_a_map, spoil_a_picture, spoil_included_files])
def test_only_documented_errors_come_out(trial):
    outcomes = set()

    @settings(max_examples=3_000 if LONG else 25)
    @given(st.integers(0, 2**32))
    def run(seed):
        with tempfile.TemporaryDirectory() as folder:
            outcomes.add(trial(Random(seed), Path(folder)))

    run()
    # Else the spoiling is too light or too heavy to try much.
    assert outcomes == {True, False} or not LONG
