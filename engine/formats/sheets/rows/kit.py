"""One name for each kind of gear, so that the notation can tell them apart."""

from collections import Counter
from collections.abc import Iterable

from fightlog.engine.formats.sheets.text import MAX_NAME, shorten
from fightlog.events.copying import but
from fightlog.events.gear import Gear
from fightlog.events.sheet import Kit
from fightlog.events.words import slug


def gather(rows: Iterable[Kit]) -> list[Kit]:
    """Rows that are alike are merged. Others that share a name are numbered: Knife, Knife 2."""
    counts: Counter[Gear] = Counter()
    for row in rows:
        counts[row.gear] += row.count
    taken = {slug(gear.name) for gear in counts}
    numbers: Counter[str] = Counter()
    kit = []
    for gear, count in counts.items():
        name, key = gear.name, slug(gear.name)
        numbers[key] += 1
        if numbers[key] > 1:
            stem = shorten(name, MAX_NAME - 8)
            while slug(name := f"{stem} {numbers[key]}") in taken:
                numbers[key] += 1
            taken.add(slug(name))
        kit.append(Kit(but(gear, name=name), 1 if gear.natural else count))
    return kit
