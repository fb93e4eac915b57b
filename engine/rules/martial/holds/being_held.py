"""Being in a hold: getting out of it, and going short of breath."""

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import Number, rule
from fightlog.engine.rules.attack import close_combat, techniques
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.basics.fighters import hindrances
from fightlog.engine.rules.injury import wounds
from fightlog.engine.rules.martial.holds import levels
from fightlog.events.combat import Grasp
from fightlog.events.turns import TurnStarted

BREATH = rule(
    "hold.choking",
    "Someone choked loses {fp} FP as each of their turns starts, until the hold ends.",
    "B436",
    "reading",
    fp=Number(1),
)


@hooks.after(TurnStarted)
def go_short_of_breath(r: Referee, turn: TurnStarted) -> None:
    if any(hold.choking and hold.victim == turn.who for hold in r.state.holds):
        fighter = r[turn.who]
        if fighter.sheet.fp and not any(
            name.replace("'", "").startswith("doesnt-breathe") for name in fighter.traits
        ):
            wounds.tire(r, turn.who, BREATH[r.state].fp, BREATH)


@close_combat.ESCAPING.attach()
def out_of_a_bind(r: Referee, hold: Grasp) -> tuple[Score, Score] | None:
    form = techniques.technique_for(r.state, hold.technique, "")
    if not (hold.item and form and form.hold):
        return None
    victim, holder, weapon = r[hold.victim], r[hold.holder], r.item(hold.item)
    modes = wielding.current_modes(weapon) or weapon.gear.modes
    skill = wielding.handling(r, victim, weapon, modes[0]) if modes else Score("DX", victim.sheet.dx)
    bind = levels.level(r, holder, form, wielding.item_of(r.state, hold.using or "punch"))
    return skill.plus(hindrances(r.state, victim)), bind.plus(hindrances(r.state, holder, acting=False))
