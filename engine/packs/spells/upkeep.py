"""Spells that are on: running out, being maintained, and ending early."""

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells import energy
from fightlog.engine.packs.spells.book import PACK, Running
from fightlog.engine.packs.spells.commands import Cancel, Maintain
from fightlog.engine.packs.spells.events import CastingLost, SpellEnded, SpellKept
from fightlog.engine.packs.spells.holding import dispels
from fightlog.engine.packs.spells.pricing import ENERGY
from fightlog.engine.packs.spells.spell import can_be_maintained, upkeep_of

MAX_ON = 100
EFFECT = PACK.rule(
    "spells/effect",
    "A spell's damage and healing are for each point of energy, where its cost varies. Its condition lasts "
    "while it is on. Cast again on the same subject, it replaces itself.",
    standing="house",
)
DURATION = PACK.rule(
    "spells/duration",
    "A spell lapses as its caster's turn starts, unless they are awake and pay to maintain it. Ending it "
    "early costs {cancel}.",
    "B237",
    fixed="Waive spells/cost to maintain or end a spell for nothing.",
    cancel=api.Number(1),
)


def start(r: api.Referee, who: str, running: Running) -> None:
    for old in PACK[r.state][who].on:
        if old.key == running.key:
            end(r, who, old, "is replaced")
    r.emit(SpellKept(who, running, "started", rule=DURATION.id))


def end(r: api.Referee, who: str, running: Running, why: str) -> None:
    r.emit(SpellEnded(who, running, why, rule=DURATION.id))
    lift(r, running)


def lift(r: api.Referee, running: Running) -> None:
    """Its condition ends, for whoever has it from no other spell."""
    if not (condition := api.slug(running.spell.condition)):
        return
    on = [each for caster in PACK[r.state].casters.values() for each in caster.on if not each.suspended]
    still = {name for each in on if api.slug(each.spell.condition) == condition for name in each.subjects}
    for name in running.subjects:
        if name not in still:
            api.relieve(r, name, condition)


def _meant(r: api.Referee, command: Maintain | Cancel) -> Running:
    who, on = command.who, PACK[r.state][command.who].on
    found = [each for each in on if each.spell.key == api.slug(command.spell)]
    found = [each for each in found if command.subject in ("", *each.subjects)]
    if not found:
        names = ", ".join(dict.fromkeys(each.spell.name for each in on)) or "none"
        r.stop(DURATION, f"{who} has no {command.spell} on {command.subject}".strip() + f". On: {names}.")
    if len(found) > 1 and not command.subject and all(each.subjects for each in found):
        names = " and ".join(each.subjects[0] for each in found)
        r.stop(DURATION, f"{who} has {found[0].spell.name} on {names}. Name the subject.")
    if r[who].status != "fighting":
        r.stop(DURATION, f"{who} is {r[who].status}.")
    return found[0]


@PACK.handles(Maintain)
def maintain(r: api.Referee, command: Maintain) -> None:
    who, running = command.who, _meant(r, command)
    spell, cost = running.spell, running.upkeep if command.energy is None else command.energy
    if command.off:
        r.emit(SpellKept(who, api.but(running, kept=False), "let go", rule=DURATION.id))
        return
    if not running.until:
        r.stop(DURATION, f"{spell.name} has no set end, and is on until `cancel`.")
    if not can_be_maintained(spell):
        r.stop(DURATION, f"{spell.name} cannot be maintained.")
    if cost != running.upkeep and upkeep_of(spell, 0, 0, 1) is not None:
        r.refuse(ENERGY, f"{spell.name} takes {running.upkeep} energy to maintain, not {cost}.")
    if cost is None:
        listed = f'costs "{spell.maintain}"' if spell.maintain else "has no listed cost"
        r.stop(DURATION, f"{spell.name} {listed} to maintain. Say how much with energy=.")
    r.emit(SpellKept(who, api.but(running, kept=True, upkeep=cost), "kept", rule=DURATION.id))


@PACK.handles(Cancel)
def cancel(r: api.Referee, command: Cancel) -> None:
    who, casting = command.who, PACK[r.state][command.who].casting
    if dispels(r, who, command.spell):
        return
    if casting and casting.spell.key == api.slug(command.spell) and command.subject in ("", casting.subject):
        r.emit(CastingLost(who, casting.spell.name, "given up", rule=DURATION.id))
        return
    running, cost = _meant(r, command), DURATION[r.state].cancel
    energy.check_can_pay(r, who, f"Ending {running.spell.name}", cost)
    end(r, who, running, "is ended")
    energy.pay(r, who, cost)


def _run_out(r: api.Referee, who: str, running: Running, now: int, skipped: int = 0) -> None:
    """Pay for every duration that has begun by round `now`, or lapse. The rounds `skipped` never come."""
    times = max(0, (now - running.until) // running.seconds + 1)
    each = energy.discounted(r, running.spell, running.upkeep or 0)
    if times and not (running.kept and r[who].status == "fighting" and energy.mana(r) != "none"):
        end(r, who, running, "runs out")
        return
    has = energy.reserve(r.state, r[who]) + max(0, r[who].fp)
    paid = times if energy.can_pay(r, who, each * times) else has // each
    if paid < times:
        end(r, who, running, "runs out, for lack of energy")
    else:
        later = api.but(running, until=running.until + times * running.seconds - skipped)
        r.emit(SpellKept(who, later, "maintained" if times else "aged", rule=DURATION.id))
    energy.pay(r, who, each * paid)


@PACK.after(api.events.TurnStarted)
def run_out(r: api.Referee, started: api.events.TurnStarted) -> None:
    for running in PACK[r.state][started.who].on:
        if running not in PACK[r.state][started.who].on:
            continue
        if 0 < running.until <= r.state.round:
            _run_out(r, started.who, running, r.state.round)
        elif running.until == r.state.round + 1 and not running.kept and running.upkeep is not None:
            r.emit(SpellKept(started.who, running, "fading", rule=DURATION.id))


@PACK.after(api.events.RoundStarted)
def run_out_with_no_turn(r: api.Referee, started: api.events.RoundStarted) -> None:
    for who, caster in PACK[r.state].casters.items():
        for running in caster.on:
            if 0 < running.until < started.round:
                _run_out(r, who, running, started.round)


@PACK.after(api.events.Rested)
def run_out_in_a_rest(r: api.Referee, rested: api.events.Rested) -> None:
    seconds = rested.minutes * 60
    for running in PACK[r.state][rested.who].on:
        if running.until and running in PACK[r.state][rested.who].on:
            _run_out(r, rested.who, running, r.state.round + seconds, seconds)
