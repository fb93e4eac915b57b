"""An actor's lists. Released versions keep them in the actor, and 1.0 builds in its items."""

from collections.abc import Iterator

from fightlog.engine.formats.sheets.rows.node import Node

_IN_ITEMS = {"ads": "fea", "skills": "ski", "spells": "spl", "carried": "eqt"}


def system_of(document: Node) -> Node:
    return document["system"] or document["data"]


def children(row: Node) -> list[Node]:
    return row.entries("contains") + row.entries("collapsed")


def nested(rows: list[Node]) -> Iterator[Node]:
    for row in rows:
        yield row
        yield from nested(children(row))


def listed(actor: Node, key: str) -> list[Node]:
    """The top rows of `ads`, `skills`, `spells` or `carried`."""
    system = system_of(actor)
    if key in (holder := system["equipment"] if key == "carried" else system):
        return holder.entries(key)
    return [row.over(item) for item in _in_force(actor) if (row := system_of(item)[_IN_ITEMS[key]])]


def attack_rows(actor: Node) -> Iterator[tuple[str, Node, bool]]:
    """Each with its weapon's name, and whether it is ranged."""
    system = system_of(actor)
    for key in ("melee", "ranged"):
        yield from ((row.text("name"), row, key == "ranged") for row in nested(system.entries(key)))
    if "melee" not in system:
        for item in _in_force(actor):
            for action in system_of(item).entries("actions"):
                ranged = action.text("type").startswith("ranged")
                if ranged or action.text("type").startswith("melee"):
                    yield item.text("name"), (action["mel"] or action["rng"]).over(action), ranged


def _in_force(actor: Node) -> list[Node]:
    return [item for item in actor.rows("items") if not system_of(item).flag("disabled")]
