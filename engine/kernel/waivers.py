"""Refusing a waiver that could do nothing, where a line is newly declared."""

from fightlog.engine.commands.base import Declaration, within
from fightlog.engine.errors import Breach, Refused
from fightlog.engine.kernel.rulebook import RULES


def check_waivers(command: Declaration) -> None:
    """It is no part of `decide`, so a stored line with such a waiver can still be decided again."""
    waived = dict.fromkeys(RULES[id] for each in within(command) for id in each.waive)
    breaches = [Breach(rule.id, f"{rule.id} cannot be waived. {rule.fixed}") for rule in waived if rule.fixed]
    if breaches:
        raise Refused(breaches)
