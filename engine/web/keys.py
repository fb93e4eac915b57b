"""What links are made from. It is kept beside the log, so that no log or export gives a seat away."""

import json
import secrets
from pathlib import Path

from attrs import asdict, field, frozen
from attrs.validators import and_, deep_mapping, ge, instance_of, le, matches_re

from fightlog.engine.errors import Invalid
from fightlog.events.store.drafts import draft_beside

MAX_BYTES = 2**20


@frozen
class Keys:
    secret: str = field(
        factory=lambda: secrets.token_hex(32), validator=matches_re("[0-9a-f]{64}"), repr=False
    )
    # How many times each fighter's link has been revoked.
    revoked: dict[str, int] = field(
        factory=dict, validator=deep_mapping(instance_of(str), instance_of(int), instance_of(dict))
    )
    # The port that the server last picked for itself, since it is part of every link.
    port: int = field(default=0, validator=and_(instance_of(int), ge(0), le(65535)))


def file_beside(log: Path) -> Path:
    return Path(f"{log}.seats")


def read_keys(file: Path) -> Keys | None:
    try:
        if not file.is_file():
            return None
        with file.open("rb") as opened:
            found = json.loads(opened.read(MAX_BYTES))
        return Keys(found["secret"], found["revoked"], found["port"])
    except (OSError, ValueError, TypeError, KeyError, RecursionError):
        raise Invalid(
            f"The links in {file} cannot be read. Serve with --new-links to replace them."
        ) from None


def write_keys(file: Path, keys: Keys) -> None:
    """Whole or not at all, and for its owner alone to read. Raises OSError."""
    with draft_beside(file) as draft:
        draft.touch(0o600, exist_ok=False)
        draft.write_text(json.dumps(asdict(keys)), "ascii")
        draft.replace(file)
