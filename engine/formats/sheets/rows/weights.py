"""Weights, in pounds."""

import re

from fightlog.engine.formats.sheets.rows.node import Node, rounded

# GCS converts as GURPS does, at 2 lb to the kilogram.
_POUNDS = {"": 1, "lb": 1, "lbs": 1, "#": 1, "oz": 1 / 16, "tn": 2000, "t": 2000, "kg": 2, "g": 0.002}


def pounds(text: str) -> float | None:
    found = re.fullmatch(r"(\d{0,9}\.?\d{1,9}) ?([a-z#]*)", text.lower().replace(",", ""))
    return rounded(float(found[1]) * _POUNDS[found[2]]) if found and found[2] in _POUNDS else None


def quantity(row: Node) -> float:
    stated = row.number("quantity")
    if stated is None:
        # A missing quantity is zero, but old containers have none at all.
        return 1 if row.text("type").endswith("_container") else 0
    return max(stated, 0)


def own_weight(row: Node) -> float | None:
    """Of one such item, with its modifiers and without its contents. None if it cannot be read."""
    if (saved := pounds(row["calc"].text("weight"))) is not None:
        return saved
    total = pounds(row["calc"].text("extended_weight"))
    if total is not None and row.enabled("modifiers") and quantity(row) and not row.rows("children"):
        return rounded(total / quantity(row))
    return pounds(row.text("base_weight") or row.text("weight") or "0")


def total_weight(row: Node) -> float:
    """Of the whole row, with its contents."""
    if (saved := pounds(row["calc"].text("extended_weight"))) is not None:
        return saved
    contents = sum(total_weight(child) for child in row.rows("children"))
    return rounded(((own_weight(row) or 0) + contents) * quantity(row))
