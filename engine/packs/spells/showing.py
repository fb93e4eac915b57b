"""The pack's sentences, and what a caster's own side sees on `show` and the cards."""

from collections.abc import Iterator

from fightlog.engine import pack_api as api
from fightlog.engine.packs.spells import events as ev
from fightlog.engine.packs.spells.book import PACK, Running
from fightlog.engine.packs.spells.energy import full_reserve, reserve
from fightlog.engine.packs.spells.holding import shown


def _titled(who: str, spell: str, subjects: tuple[str, ...]) -> str:
    return f"{spell} on {', '.join(subjects)}" if subjects not in ((), (who,)) else spell


def _title(who: str, running: Running) -> str:
    return _titled(who, running.spell.name, running.subjects)


def _span(seconds: int) -> str:
    if seconds >= 7200:
        return f"{seconds // 3600} h"
    return f"{seconds // 60} min" if seconds >= 120 else f"{seconds} s"


@PACK.shows
def show(state: api.State, fighter: api.Fighter) -> Iterator[api.Gauge | str]:
    who, caster = fighter.name, PACK[state][fighter.name]
    if full := full_reserve(state, fighter):
        yield api.Gauge("ER", "Energy Reserve", reserve(state, fighter), full)
    if casting := caster.casting:
        title = _titled(who, casting.spell.name, (casting.subject,))
        yield f"casting {title} ({casting.done} of {casting.seconds} s)"
    yield from shown(state, who)
    for running in caster.on:
        left = _span(max(0, running.until - state.round)) if running.until else "on"
        left += ", kept up" * running.kept + ", suspended" * running.suspended
        yield f"{_title(who, running)} ({left})"


def _casting(state: api.State, fighter: api.Fighter) -> str | None:
    casting = PACK[state][fighter.name].casting
    return casting.spell.key if casting else None


PACK.path("casting", api.Path(_casting))
PACK.path("spells-on", api.Path(lambda state, fighter: len(PACK[state][fighter.name].on), "number"))

PACK.tells(ev.CastingContinued)(lambda scene, e: f"That is {e.casting.done} of {e.casting.seconds} seconds.")
PACK.tells(ev.CastingLost)(lambda scene, e: f"{e.who}'s casting of {e.spell} is lost: {e.why}.")
PACK.tells(ev.SpellCast)(lambda scene, e: f"{e.who} casts {_titled(e.who, e.spell, e.subjects)}.")
PACK.tells(ev.SpellResisted)(lambda scene, e: f"{e.subject} resists {e.spell}.")
PACK.tells(ev.SpellBackfired)(lambda scene, e: f"{e.spell} goes wrong: {e.result}.")
PACK.tells(ev.SpellEnded)(lambda scene, e: f"{e.who}'s {_title(e.who, e.running)} {e.why}.")
PACK.tells(ev.SpellForgotten)(lambda scene, e: None)
PACK.tells(ev.EnergyReturned)(lambda scene, e: None)
PACK.tells(ev.SpellFatigueEased)(lambda scene, e: None)
PACK.tells(ev.CuresAged)(lambda scene, e: None)


@PACK.tells(ev.SpellLearned)
def tell_learned(scene: api.Scene, event: ev.SpellLearned) -> str:
    count = len(scene.run(event))
    what = f"{count} spells" if count > 1 else f"{event.spell.name} at {event.spell.level}"
    return f"{event.who} knows {what}."


@PACK.tells(ev.SpellWorked)
def tell_worked(scene: api.Scene, event: ev.SpellWorked) -> str:
    works = _titled(event.who, f"{event.spell} works", event.subjects)
    return f"{works}: {event.note.rstrip('.')}." if event.note else f"{works}."


@PACK.tells(ev.EnergyPaid)
def tell_paid(scene: api.Scene, event: ev.EnergyPaid) -> str | None:
    left = reserve(scene.after, scene.after.fighters[event.who])
    return (
        f"{event.who} draws {event.reserve} from the Energy Reserve, leaving {left}."
        if event.reserve
        else None
    )


@PACK.tells(ev.ReserveChanged)
def tell_reserve(scene: api.Scene, event: ev.ReserveChanged) -> str:
    return f"{event.who}'s Energy Reserve is at {reserve(scene.after, scene.after.fighters[event.who])}."


@PACK.tells(ev.SpellKept)
def tell_kept(scene: api.Scene, event: ev.SpellKept) -> str | None:
    who, running = event.who, event.running
    title = _title(who, running)
    return {
        "started": f"It lasts {_span(running.seconds)}." if running.seconds else "It is on until cancelled.",
        "fading": f"{who}'s {title} runs out next turn, unless maintained.",
        "kept": f"{who} will maintain {title}.",
        "let go": f"{who} will let {title} lapse.",
        "maintained": f"{who} maintains {title}.",
        "suspended": f"{who}'s {title} is suspended.",
        "resumed": f"{who}'s {title} works again.",
    }.get(event.how)
