"""Taking the comment off a line, to record the line or to add to it."""

import re
from contextlib import suppress

from fightlog.engine.errors import Invalid
from fightlog.engine.notation.tokens import tokenize


def without_comment(line: str) -> str:
    for sign in re.finditer(r"(?<!\S)#", line):
        # Within quotes the sign is a letter, and what comes before it is then left unclosed.
        with suppress(Invalid):
            tokenize(line[: sign.start()])
            return line[: sign.start()].strip()
    return line.strip()
