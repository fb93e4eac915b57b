"""The fight that is measured: sword and shield with engine dice, until the log is long enough."""

from fightlog.engine import Fight


def set_up(fight, fighters=2):
    fight.declare("seed 1")
    for side in ("Red", "Blue"):
        crowd = f"count={fighters // 2} side={side}"
        fight.declare(f"fighter {side} {crowd} ST=11 DX=12 HT=12 HP=100000 DR=1 hold=broadsword,shield")
    fight.declare("* skill Broadsword 13")
    fight.declare("* skill Shield 12")
    fight.declare("begin")
    return fight


def next_line(state):
    """An attack or its defense, or whatever gets a fighter back to making them."""
    if state.pending:
        return f"{state.pending} {'parry' if _armed(state, state.pending) else 'dodge'}"
    for who, fighter in state.fighters.items():
        if fighter.status != "fighting":
            return f"gm set {who}.status fighting"
    who = state.turn
    if state.fighters[who].turn.maneuver:
        who = state.order[(state.order.index(who) + 1) % len(state.order)]
    fighter = state.fighters[who]
    if "stunned" in fighter.conditions:
        return f"{who} pass"
    if fighter.posture != "standing":
        return f"gm set {who}.posture standing"
    if fighter.crippled:
        return f"gm set {who}.crippled none"
    if not _armed(state, who):
        return f"gm set {who}.broadsword.state ready"
    foe = who.replace("Red", "Blue") if who.startswith("Red") else who.replace("Blue", "Red")
    return f"{who} attack {foe} mode={'swing' if state.round % 2 else 'thrust'}"


def _armed(state, who):
    fighter = state.fighters[who]
    ready = any(item.name == "broadsword" and item.state == "ready" for item in state.held_by(fighter))
    return ready and not fighter.crippled


def played(entries, fighters=2):
    fight = set_up(Fight(), fighters)
    while fight.last < entries:
        fight.declare(next_line(fight.state))
    return fight


def on_a_map(entries, fighters):
    """The usual workload, in two ranks on a map."""
    fight = Fight()
    fight.declare("seed 1")
    for pair in range(1, fighters // 2 + 1):
        for side, row, facing in (("Red", 0, "s"), ("Blue", 1, "n")):
            where = f"side={side} at={2 * pair},{row - pair} facing={facing}"
            fight.declare(f"fighter {side}{pair} {where} ST=11 DX=12 HT=12 HP=100000 hold=broadsword,shield")
    for line in ("* skill Broadsword 13", "* skill Shield 12", "begin"):
        fight.declare(line)
    while fight.last < entries:
        fight.declare(next_line(fight.state))
    return fight
