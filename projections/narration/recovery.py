"""Telling rest and the tending of wounds."""

from fightlog.events import recovery as ev
from fightlog.projections.narration.scene import Scene, Told, does, silent, tells
from fightlog.projections.narration.sentences import listed, spaced

silent(ev.RestBroken, ev.WoundsReopened)


def _so_many(count: int, unit: str) -> str:
    return f"{count} {unit}{'s' * (count != 1)}"


def _time(minutes: int) -> str:
    parts = {"day": minutes // 1440, "hour": minutes // 60 % 24, "minute": minutes % 60}
    return listed([_so_many(count, unit) for unit, count in parts.items() if count]) or "no time"


@tells(ev.Rested)
def tell_rested(scene: Scene, event: ev.Rested) -> Told:
    return does(event, f"rests for {_time(event.minutes)}")


@tells(ev.CripplingJudged)
def tell_crippling_judged(scene: Scene, event: ev.CripplingJudged) -> Told:
    fate = {
        "temporary": "will work again at full HP",
        "lasting": f"will mend after {_so_many(event.months, 'month')} of rest",
        "permanent": "is crippled for good",
    }
    return f"{event.who}'s {spaced(event.part)} {fate[event.outcome]}."


@tells(ev.Tended)
def tell_tended(scene: Scene, event: ev.Tended) -> Told:
    whose = "their own" if event.patient == event.who else f"{event.patient}'s"
    deed = "bandages" if event.care == "bandage" else "gives First Aid for"
    return does(event, f"{deed} {whose} wounds, which takes {_time(event.minutes)}", alone=True)
