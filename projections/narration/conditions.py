"""Telling what a condition does, who bears it, and when it ends."""

from collections.abc import Iterator

from fightlog.events import conditions as ev
from fightlog.projections.narration.scene import Scene, Told, does, silent, tells
from fightlog.projections.narration.sentences import counted, spaced
from fightlog.projections.visibility.veil import hidden

silent(ev.AfflictionAged)


def ending(affliction: ev.Affliction) -> str:
    """Empty where the reader may not know."""
    if hidden(affliction.until_round):
        return ""
    if affliction.innate:
        return "for good"
    condition, ends = affliction.condition, []
    if affliction.until_round:
        turn = f"{affliction.until_turn}'s turn in " if affliction.until_turn else ""
        ends.append(f"{'death at ' * condition.fatal}{turn}round {affliction.until_round}")
    if condition.cycles:
        left = max(0, condition.cycles - affliction.cycles - 1)
        ends.append(f"its last cycle in round {affliction.due + left * condition.interval}")
    ends += ["resisted"] * bool(condition.resisted_by and condition.recurs)
    ends += ["doused"] * bool(condition.douse) + ["hit"] * condition.ends_when_hit
    return f"until {' or '.join(ends) or 'it is ended'}"


def _workings(condition: ev.Condition) -> Iterator[str]:
    yield from (f"{value:+} to {key}" for key, value in condition.modifiers.items())
    yield from (f"{value:+} to the skill {spaced(key).title()}" for key, value in condition.skills.items())
    often = "each turn" if condition.interval == 1 else f"every {condition.interval} seconds"
    if condition.damage:
        yield f"{condition.damage} {often}"
    amounts = {"HP lost": condition.injury, "FP lost": condition.fatigue, "HP healed": condition.heal}
    yield from (f"{amount.roll} {what} {often}" for what, amount in amounts.items() if amount)
    if condition.delay:
        yield f"after {counted(condition.delay, 'second')}"
    if condition.resisted_by:
        yield f"resisted by {condition.resisted_by}" + f"{condition.resisted_at:+}" * bool(
            condition.resisted_at
        )
    yield from ["no actions"] * condition.unable + ["a fall"] * condition.falls
    yield from (f"no {verb}" for verb in condition.forbids)


@tells(ev.ConditionDefined)
def tell_condition_defined(scene: Scene, event: ev.ConditionDefined) -> Told:
    workings = ", ".join(_workings(event.condition)) or "a name only, with no effect on any roll"
    return f'The condition "{event.condition.name}" is defined: {workings}.'


@tells(ev.Afflicted)
def tell_afflicted(scene: Scene, event: ev.Afflicted) -> Told:
    affliction = event.affliction
    workings = ", ".join(_workings(affliction.condition))
    words = (f'has the condition "{affliction.name}"', workings and f"({workings})", ending(affliction))
    return does(event, " ".join(filter(None, words)), alone=True)


@tells(ev.AfflictionRecurred)
def tell_affliction_recurred(scene: Scene, event: ev.AfflictionRecurred) -> Told:
    return f'"{event.name}" acts on {event.who}.'


@tells(ev.AfflictionResisted)
def tell_affliction_resisted(scene: Scene, event: ev.AfflictionResisted) -> Told:
    return does(event, f'resists "{event.name}"') if event.successes else None


@tells(ev.AfflictionShortened)
def tell_affliction_shortened(scene: Scene, event: ev.AfflictionShortened) -> Told:
    return does(event, f'will be over "{event.name}" next turn')


@tells(ev.Doused)
def tell_doused(scene: Scene, event: ev.Doused) -> Told:
    return does(event, "beats at the flames")


@tells(ev.AfflictionEnded)
def tell_affliction_ended(scene: Scene, event: ev.AfflictionEnded) -> Told:
    return f'"{event.name}" ends for {event.who}.'


@tells(ev.AttackNoted)
def tell_attack_noted(scene: Scene, event: ev.AttackNoted) -> Told:
    how = f"`{event.line}`" if event.line else "`gm damage` or `gm afflict`"
    return f'For the GM, a note on the {scene.title(event.item)}: "{event.text}" To apply it: {how}.'
