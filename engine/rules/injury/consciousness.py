"""Staying conscious at 0 HP or less. The roll waits until the fighter means to do something."""

from fightlog.engine.commands.base import OnTurn, verb_of
from fightlog.engine.commands.combat import End, Pass
from fightlog.engine.kernel.referee import KeptDice, Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.injury.wounds import MOOK, put_out, spared
from fightlog.events.wounds import ConsciousnessRollOwed

CONSCIOUS = rule(
    "injury.consciousness",
    "At 0 HP or less, roll HT each turn before acting or defending, at -{penalty} per full -HP. Do Nothing "
    "with no defense needs no roll.",
    "B419",
    penalty=Number(1),
)

# What needs no one's wits about them.
EFFORTLESS = ("pass", "end", "drop", "release")


def _is_fading(r: Referee, who: str) -> bool:
    is_down = r[who].hp <= 0 and r[who].status == "fighting"
    return is_down and r.applies(CONSCIOUS) and not spared(r, who, "knockout")


def roll_at_once(r: Referee, who: str) -> None:
    if _is_fading(r, who):
        _roll(r, who)


def start_turn(r: Referee, who: str) -> None:
    if not _is_fading(r, who):
        return
    if r[who].mook and r.applies(MOOK):
        put_out(r, who, "unconscious", MOOK)
    elif _means_to_act(r, who):
        _roll(r, who)
    else:
        r.emit(ConsciousnessRollOwed(who, rule=CONSCIOUS.id))


def _means_to_act(r: Referee, who: str) -> bool:
    """Whether the line that starts the turn is the fighter's own action, or brings the table's roll."""
    command = r.command
    passing = isinstance(command, Pass | End)
    if isinstance(command, OnTurn) and command.who == who:
        return verb_of(type(command)) not in EFFORTLESS
    if isinstance(r.dice, KeptDice):
        # The dice know best: the line's total may be spent, and a line decided again has its rolls by key.
        return r.dice.has_from_the_table(who, "consciousness", in_order=passing)
    named = any(each.purpose == "consciousness" and each.who in ("", who) for each in command.called)
    return named or (passing and bool(command.roll))


def stays_conscious(r: Referee, who: str) -> bool:
    """The fighter is about to act or defend, and makes this turn's roll if it is still owed."""
    if not r[who].turn.owes_consciousness or not _is_fading(r, who):
        return True
    with r.incidentally():
        r.emit(ConsciousnessRollOwed(who, owed=False, rule=CONSCIOUS.id))
        _roll(r, who)
    return r[who].status == "fighting"


def _roll(r: Referee, who: str) -> None:
    fighter = r[who]
    multiples = abs(fighter.hp) // fighter.sheet.hp
    penalty = CONSCIOUS(-multiples * CONSCIOUS[r.state].penalty, "full multiples of HP below 0")
    score = Score("HT to stay conscious", fighter.sheet.ht, (penalty,))
    if not r.roll(who, "consciousness", score, CONSCIOUS).succeeded:
        put_out(r, who, "unconscious", CONSCIOUS)
