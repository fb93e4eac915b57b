"""The one language of the prompt, scripts, fixtures and the page."""

from fightlog.engine.notation.forms import usage, verbs
from fightlog.engine.notation.parser import parse
from fightlog.engine.notation.tokens import is_blank
from fightlog.engine.notation.writer import write

__all__ = ["is_blank", "parse", "usage", "verbs", "write"]
