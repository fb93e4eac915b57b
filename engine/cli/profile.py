"""The rows that `show NAME` adds to a fighter's line of the table."""

from collections.abc import Mapping

from fightlog.engine.queries.profile import profile_of
from fightlog.projections.state import State


def profile_rows(state: State, who: str) -> dict[str, str]:
    profile = profile_of(state, who)
    dr = profile.dr
    return {
        "Dodge": str(profile.dodge),
        "Parry": _with(profile.parries),
        "Block": _with(profile.blocks),
        "DR": "; ".join(
            f"{level} {', '.join(where for where in dr if dr[where] == level)}"
            for level in dict.fromkeys(dr.values())
        ),
        "skills": _levels(profile.skills),
        "techniques": _levels(profile.techniques),
    }


def _with(scores: Mapping[str, int]) -> str:
    return "; ".join(f"{score} with {name}" for name, score in scores.items()) or "none"


def _levels(levels: Mapping[str, int]) -> str:
    return ", ".join(f"{name}={level}" for name, level in levels.items())
