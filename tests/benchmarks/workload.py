"""The fight that is measured: pairs from full sheets on a map, with engine dice and a GM who revives them.

It uses only what the first release understands, so that two versions can be compared.
"""

import tempfile
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from random import Random

from fightlog.engine import Ambiguous, Fight, Refused

from benchmarks.sheets import KINDS, write_sheet

BLOWS = (
    *("attack {foe}{mode}",) * 4,
    "attack {foe}{mode} deceptive=1",
    "attack {foe}{mode} telegraphic location=face",
    "attack {foe}{mode} location=leg",
    "attack {foe}{mode} location=random",
    "attack {foe}{mode} rapid-strike",
    "attack {foe}{mode} all-out=strong",
    "attack {foe}{mode} defensive",
    "attack {foe} with=kick",
    "feint {foe}",
    "evaluate {foe}",
    "move to={back}",
)
SHOTS = ("shoot {foe}", "shoot {foe}", "shoot {foe} location=arm", "aim {foe}")
DEFENSES = ("parry", "parry", "block", "block", "dodge", "dodge retreat", "parry retreat")


def _post(who):
    """A fighter's hex, the one behind it, and the way to face."""
    pair, is_red = int(who.lstrip("RedBlu")), who.startswith("Red")
    q, r = 2 * pair, -pair if is_red else 1 - pair
    return f"{q},{r}", f"{q},{r - 1 if is_red else r + 1}", "s" if is_red else "n"


def set_up(fighters):
    fight, kinds = Fight(), cycle(KINDS)
    fight.declare("seed 1")
    with tempfile.TemporaryDirectory() as folder:
        for pair in range(1, fighters // 2 + 1):
            for side in ("Red", "Blue"):
                (path, held), (at, _, facing) = write_sheet(Path(folder), next(kinds)), _post(f"{side}{pair}")
                where = f"side={side} at={at} facing={facing}"
                fight.declare(
                    f"fighter {side}{pair} from={path.name} {where} hold={','.join(held)}", folder=folder
                )
    fight.declare("begin")
    return fight


def _worth_trying(state, rng):
    """An attack or its defense, or whatever gets a fighter back to making them."""
    if state.pending:
        yield from (f"{state.pending} {answer}" for answer in (rng.choice(DEFENSES), "dodge", "no-defense"))
    for who, fighter in state.fighters.items():
        if fighter.hp <= 0:
            yield f"gm set {who}.hp {fighter.sheet.hp}"
        if fighter.status != "fighting":
            yield f"gm set {who}.status fighting"
    who = state.turn
    if state.fighters[who].turn.maneuver:
        who = state.order[(state.order.index(who) + 1) % len(state.order)]
    fighter, (at, back, facing) = state.fighters[who], _post(who)
    weapon = state.items[fighter.items[0]]
    if fighter.crippled:
        yield f"gm set {who}.crippled none"
    if fighter.posture != "standing":
        yield f"gm set {who}.posture standing"
    if weapon.state != "ready":
        yield f"gm set {who}.{weapon.name}.state ready"
    if (str(fighter.at), fighter.facing) != (at, facing):
        yield f"{who} move to={at} facing={facing}"
    shoots = weapon.name == "repeater"
    if shoots and not weapon.loaded:
        yield f"gm set {who}.repeater.loaded 6"
    foe = who.replace("Red", "Blue") if who.startswith("Red") else who.replace("Blue", "Red")
    mode = f" mode={rng.choice(('swing', 'thrust'))}" if weapon.gear.modes[1:] else ""
    yield f"{who} " + rng.choice(SHOTS if shoots else BLOWS).format(foe=foe, mode=mode, back=back)
    yield from (f"{who} evaluate {foe}", f"{who} pass")


def play_one(fight):
    for line in _worth_trying(fight.state, Random(fight.last)):
        with suppress(Refused, Ambiguous):
            return fight.declare(line)
    raise RuntimeError(f"Nothing can be declared after #{fight.last}.")


def played(entries, fighters=12):
    fight = set_up(fighters)
    while fight.last < entries:
        play_one(fight)
    return fight


def lines_of_play(entries, fighters=12):
    """What to declare after `set_up`."""
    return [entry.line for entry in played(entries, fighters).entries()][fighters + 2 :]
