"""What the table does to the record itself. These sit outside the tree of play."""

from attrs import frozen

from fightlog.events.shapes import Event


@frozen
class SeedSet(Event):
    tag = "seed-set.1"
    seed: str
    generator: str


@frozen
class Marked(Event):
    tag = "marked.1"
    name: str
    entry: int


@frozen
class Undone(Event):
    """`steps` were taken back, newest first, and the branch now stands at the step `to`."""

    tag = "undone.1"
    steps: tuple[int, ...]
    to: int


@frozen
class Redone(Event):
    tag = "redone.1"
    steps: tuple[int, ...]
