"""The bonuses that traits and equipment grant, for where the sheet's own totals will not do."""

from collections.abc import Iterable, Iterator

from fightlog.engine.formats.sheets.rows.node import Node, whole


def is_off(feature: Node, row: Node) -> bool:
    """One switch on the row serves its own features and its modifiers'."""
    return feature.flag("switchable") and not row.flag("switched_on")


def features(rows: Iterable[Node], type: str, *, even_off: bool = False) -> Iterator[tuple[Node, int]]:
    """Each feature of this type, on the rows or their enabled modifiers, with its full amount."""
    for row in rows:
        for source in (row, *row.enabled("modifiers")):
            levels = source.number("levels") or row.number("levels") or 0
            for feature in source.rows("features"):
                if feature.text("type") == type and (even_off or not is_off(feature, row)):
                    leveled = feature.flag("per_level") or feature.flag("leveled")
                    yield feature, whole((feature.number("amount") or 0) * (levels if leveled else 1))


def attribute_bonus(rows: Iterable[Node], attribute: str, limitation: str = "") -> int:
    return whole(
        sum(
            amount
            for feature, amount in features(rows, "attribute_bonus")
            if feature.text("attribute") == attribute
            and feature.text("limitation") in ((limitation,) if limitation else ("", "none"))
        )
    )
