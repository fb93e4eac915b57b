"""House rules: a table's own numbers, and the rules that it plays without."""

from fightlog.engine.commands.house import House
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import RULES, THE_VERB, rule
from fightlog.engine.kernel.stack import handles
from fightlog.events.house import HouseNumberDropped, HouseNumberSet, HouseRuleSwitched

HOUSE = rule(
    "gm.house",
    "`house` changes a rule's numbers from then on, or switches off a rule that can be waived.",
    standing="house",
    fixed=THE_VERB,
)


@handles(House)
def change_rule(r: Referee, command: House) -> None:
    changed = RULES.get(command.rule)
    if changed is None:
        r.stop(HOUSE, f"There is no rule {command.rule}.")
    for change in command.changes:
        name, _, value = change.partition("=")
        if change == "off" and changed.fixed:
            r.stop(changed, f"{changed.id} cannot be switched off. {changed.fixed}")
        elif change in ("on", "off"):
            r.emit(HouseRuleSwitched(changed.id, change == "on"))
        elif name not in changed.named:
            r.stop(HOUSE, f"{changed.id} has no number called {name}.")
        elif value == "default":
            r.emit(HouseNumberDropped(changed.id, name))
        else:
            r.emit(HouseNumberSet(changed.id, name, float(value), float(changed.named[name].default)))
