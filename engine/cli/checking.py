"""`audit` and `verify`. They never create or change a log."""

from pathlib import Path

import click
from attrs import asdict

from fightlog.engine.cli import failures
from fightlog.engine.cli.console import Toned, say, say_json, say_table
from fightlog.engine.cli.parameters import json_option, log_argument
from fightlog.engine.fight import Fight
from fightlog.engine.history import verify as verifying
from fightlog.projections.narration.sentences import counted
from fightlog.projections.reports.audit import Intervention, audit_of
from fightlog.projections.reports.luck import Luck

# Dice that fair ones match less often than this are worth a second look.
_REMARKABLE = 0.01


@click.command()
@log_argument
@json_option
def audit(log: Path, as_json: bool) -> None:
    """Every undo, edit and ruling, and how the dice have run."""
    with Fight.open(log, read_only=True) as fight:
        if not as_json:
            say_audit(fight)
            return
        data = asdict(audit_of(fight.timeline))
        for each in data["interventions"]:
            each["time"] = each["time"].isoformat()
        say_json(data)


def say_audit(fight: Fight) -> None:
    found = audit_of(fight.timeline)
    for each in found.interventions:
        _say_intervention(each)
    if not found.interventions:
        say("Nobody has stepped in: there is no undo, edit, waiver or ruling.")
    if found.luck:
        say()
        titles = ("Fighter", "Dice", "Kind", "Rolls", "Mean", "Fair", "Fair dice stray as far")
        say_table([[Toned(title, "faint") for title in titles], *map(_luck_row, found.luck)])


def _say_intervention(each: Intervention) -> None:
    number = f"#{each.entry}".ljust(4) + " "
    by = Toned(f" by {each.author}, {each.time:%Y-%m-%d %H:%M:%S} UTC", "faint")
    say(Toned(number + each.kind, "strong"), by, Toned(f"  ({each.fate})" if each.fate else "", "warning"))
    for line in (each.text, *each.details, *(f"Seen: {roll}" for roll in each.seen)):
        say(" " * len(number), line)


def _luck_row(luck: Luck) -> list[str | Toned]:
    if luck.chance is None:
        chance = Toned("too few to say", "faint")
    elif luck.chance < _REMARKABLE:
        chance = Toned(f"under {_REMARKABLE:.0%} of the time", "warning")
    else:
        chance = Toned(f"{luck.chance:.0%} of the time")
    return [luck.who, luck.source, luck.kind, str(luck.rolls), f"{luck.mean:.1f}", f"{luck.fair:.1f}", chance]


@click.command()
@log_argument
@click.option("--head", metavar="HASH", help="Check that the log still holds a head hash that someone kept.")
@click.option("--strict", is_flag=True, help="Fail if today's rules would decide any entry otherwise.")
@json_option
@click.pass_context
def verify(ctx: click.Context, log: Path, head: str | None, strict: bool, as_json: bool) -> None:
    """Check the chain, the dice and drift, and print the head hash."""
    found = verifying.verify(log, head)
    passed = found.passes(strict=strict)
    if as_json:
        say_json({"ok": passed, **asdict(found)})
    elif found.damage:
        say(Toned("Failed: ", "bad"), found.damage.problem, err=True)
    else:
        _say_verification(found)
        if not passed:
            say(Toned("Failed: ", "bad"), _why_it_failed(found), err=True)
    ctx.exit(0 if passed else failures.FAILED)


def _say_verification(found: verifying.Verification) -> None:
    say(f"Chain: intact, {counted(found.entries, 'entry')}.")
    say("Head:  ", Toned(found.head or "none yet", "strong"))
    if (kept := found.kept) and kept.entry:
        after = counted(kept.following, "entry") + (" follows" if kept.following == 1 else " follow")
        say(f"Kept:  {kept.hash} is the hash of #{kept.entry}, and {after} it.")
    dice = found.dice
    unchecked = f" There is no seed to check {dice.unchecked} more by." if dice.unchecked else ""
    verdict = f"{len(dice.wrong) or 'none'} wrong"
    say(f"Dice:  {counted(dice.checked, 'engine roll')} checked against the seed, {verdict}.{unchecked}")
    for each in dice.wrong:
        say(Toned(f"  #{each.entry} {each.problem}", "bad"))
    drifting = counted(len(found.drift), "entry")
    clear = "Drift: none in what could be checked." if found.undecided else "Drift: none."
    say(f"Drift: today's rules would decide {drifting} otherwise." if found.drift else clear)
    for each in found.drift:
        say(Toned(f"  #{each.entry} {each.problem}", "warning"))
    for notice in found.packs:
        say("Packs: ", Toned(notice, "warning"))
    if found.undecided:
        say(f"       So {counted(found.undecided, 'entry')} could not be checked for drift.")


def _why_it_failed(found: verifying.Verification) -> str:
    if found.kept and not found.kept.entry:
        return f"No entry has the hash {found.kept.hash}. The log was cut or rewritten, or is another log."
    if found.dice.wrong:
        return f"#{found.dice.wrong[0].entry} holds a roll that the engine did not make."
    if not found.drift:
        return "A pack is missing, and --strict needs every entry checked."
    return "There is drift, and --strict allows none."
