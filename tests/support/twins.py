"""Two fights played side by side, which differ only in what blue and the GM keep secret."""

import random
import re

from fightlog.engine import DiceNeeded, Fight
from fightlog.engine.history.drafter import Drafter
from fightlog.engine.kernel.decide import decide
from fightlog.engine.notation import parse, write
from fightlog.engine.rules import offers

from support.simulation.player import TURNED_DOWN

# `{a|b}` is a in one fight and b in the other.
SETUP = """
seed {sesame|swordfish}
weapon {vorpal|glamdring} mode=swing skill=Broadsword damage=sw+{1|2} type=cut reach=1
fighter Aiko ST=12 DX=13 HP=40 Speed=7 side=red at=0,0 facing=s hold=broadsword
Aiko skill Broadsword 14
Aiko carry dagger
fighter Orc ST=12 DX=12 IQ={8|11} HP={50|70} FP={10|13} Speed=6 side=blue at=0,1 facing=n hold=broadsword
Orc skill Broadsword {13|15}
Orc skill {Lockpicking|Poisons} 12
Orc trait {Luck|Fit}
Orc carry {dagger|axe} as={stiletto|cleaver}
fighter Bram ST=11 DX=11 HP=40 Speed=5.5 side=red at=1,0 facing=s hold=shortsword
fighter Imp ST=9 DX={11|12} HP={30|45} Speed={5|5.25} side=blue at=-1,2 facing=n hold=spear
Imp armor {skull|neck} 2
gm effect Imp {1|2} {blessed|lucky}
condition {hexed|charmed} attack=-{1|2} dodge={1|2}
gm afflict Imp {hexed|charmed} rounds={200|300}
mark {ambush|treason}
set dice table
"""
NO_MAP = re.sub(r" at=\S+ facing=\S+", "", SETUP)
# What the table has no way to notice, said here afresh so that the filter is not its own judge.
UNSEEN = ("Shock", "Fatigue", "Stamina", "Initiative", "DiceRolled", "ActionResumed")
PLAIN = ("who", "outcome", "location", "condition", "status", "to", "result", "part", "yards", "order")


def either(text, which):
    parts = text.replace("}", "{").split("{")
    return "".join(part.split("|")[which] if place % 2 else part for place, part in enumerate(parts))


def haunted(line):
    """That line in the first fight. The second has some other secret, so that the entry numbers agree."""
    return f"{{{line}|Imp skill Stealth 12}}"


class Twins:
    def __init__(self, *lines, seed=0, setup=SETUP):
        self.fights, self.rng = (Fight(), Fight()), random.Random(seed)
        self.declare(*setup.strip().splitlines(), *lines)

    def declare(self, *lines, by=None):
        for line in lines:
            for which, fight in enumerate(self.fights):
                fight.declare(either(line, which), by=by)

    def play(self, line=""):
        """That line or a random one, on dice that may differ but give the same visible outcome."""
        for _ in range(50):
            try:
                lines = self._with_dice(line or self._any_line())
            except TURNED_DOWN:
                continue
            if lines:
                for fight, each in zip(self.fights, lines, strict=True):
                    fight.declare(each)
                return
        raise AssertionError("No line looks the same in both fights.")

    def _any_line(self):
        by_verb = {}
        for command in offers.candidates(self.fights[0].state):
            by_verb.setdefault(command.syntax.split()[0], []).append(write(command))
        weights = [{"attack": 12, "end": 30}.get(verb, 1) for verb in by_verb]
        return self.rng.choice(by_verb[self.rng.choices(list(by_verb), weights)[0]])

    def _with_dice(self, line):
        lines = [line, line]
        while True:
            first, second = map(_outcome, self.fights, lines)
            if not (isinstance(first, DiceNeeded) and isinstance(second, DiceNeeded)):
                return lines if first == second else None
            total = self.rng.randint(6, 14) if first.target is not None else self.rng.randint(3, 6)
            is_secret = first.who in ("Orc", "Imp") and first.target is not None
            lines = [f"{lines[0]} {first.answer(total)}", f"{lines[1]} {second.answer(total + is_secret)}"]


def _outcome(fight, line):
    command = parse(line, fight.state)
    try:
        events, state = decide(fight.state, command, Drafter(fight.timeline, fight.ledger).dice_for(command))
    except DiceNeeded as needed:
        return needed
    seen = [
        (type(event), [getattr(event, name, None) for name in PLAIN], bool(getattr(event, "hp", 0)))
        for event in events
        if not type(event).__name__.startswith(UNSEEN)
    ]
    # A side knows all about its own, so a secret that changes them is a visible outcome.
    own = [event for event in events if getattr(event, "who", "") in ("Aiko", "Bram")]
    feints = [(event.who, event.penalty) for event in events if hasattr(event, "penalty")]
    return seen, own, feints, state.pending
