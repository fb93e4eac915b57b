"""Folding rolls, attacks, defenses, holds and wounds."""

from fightlog.events import combat as ev
from fightlog.events import wounds
from fightlog.events.copying import but
from fightlog.events.rolls import DiceLeftOver, DiceRolled, Roll, SuccessRolled
from fightlog.projections.folds.registry import on_fighter, on_state, on_turn, story_only
from fightlog.projections.state import Fighter, State, Turn

story_only(ev.HitLanded, ev.LimbExposed, ev.KnockedBack, ev.CriticalResult, DiceLeftOver)


def _count_roll(fighter: Fighter, event: Roll) -> Fighter:
    return but(fighter, rolls=fighter.rolls.put(event.purpose, fighter.rolls.get(event.purpose, 0) + 1))


on_fighter(SuccessRolled)(_count_roll)
on_fighter(DiceRolled)(_count_roll)


@on_turn(ev.Aimed)
def fold_aimed(turn: Turn, event: ev.Aimed) -> Turn:
    return but(turn, aim=event)


@on_fighter(ev.AimLost)
def fold_aim_lost(fighter: Fighter, event: ev.AimLost) -> Fighter:
    return but(fighter, turn=but(fighter.turn, aim=None), last=but(fighter.last, aim=None))


@on_turn(ev.Evaluated)
def fold_evaluated(turn: Turn, event: ev.Evaluated) -> Turn:
    return but(turn, evaluation=event)


@on_turn(ev.Feinted)
def fold_feinted(turn: Turn, event: ev.Feinted) -> Turn:
    return but(turn, feint=event)


@on_turn(ev.FeintSpent)
def fold_feint_spent(turn: Turn, event: ev.FeintSpent) -> Turn:
    return but(turn, feint=None)


@on_turn(ev.Riposted)
def fold_riposted(turn: Turn, event: ev.Riposted) -> Turn:
    return but(turn, ripostes=(*turn.ripostes, event))


@on_fighter(ev.AttackMade)
def fold_attack_made(fighter: Fighter, event: ev.AttackMade) -> Fighter:
    turn = but(
        fighter.turn, attacked_with=(*fighter.turn.attacked_with, event.item), technique=event.technique
    )
    return but(fighter, turn=turn, strained=fighter.strained or event.too_weak)


@on_turn(ev.DefenseMade)
def fold_defense_made(turn: Turn, event: ev.DefenseMade) -> Turn:
    return but(turn, defenses=(*turn.defenses, (event.defense, event.item)))


@on_turn(ev.HitAvoided)
def fold_hit_avoided(turn: Turn, event: ev.HitAvoided) -> Turn:
    if not turn.defenses:
        return turn
    defense, item = turn.defenses[-1]
    return but(turn, stopped=(*turn.stopped, ev.DefenseMade(event.who, defense, event.attacker, item)))


@on_turn(ev.GuardSpoiled)
def fold_guard_spoiled(turn: Turn, event: ev.GuardSpoiled) -> Turn:
    return but(turn, spoiled=(*turn.spoiled, event))


@on_turn(ev.Retreated)
def fold_retreated(turn: Turn, event: ev.Retreated) -> Turn:
    return but(turn, retreat=event)


@on_turn(ev.EffortSpent)
def fold_effort_spent(turn: Turn, event: ev.EffortSpent) -> Turn:
    return but(turn, efforts=(*turn.efforts, event.effort))


def _other_holds(state: State, holder: str, victim: str) -> tuple[ev.Grasp, ...]:
    return tuple(hold for hold in state.holds if (hold.holder, hold.victim) != (holder, victim))


@on_state(ev.HoldTaken)
def fold_hold_taken(state: State, event: ev.HoldTaken) -> State:
    hold, holder = event.hold, state.fighters[event.who]
    if hold.technique and not hold.pinned:
        turn = but(holder.turn, worked=(*holder.turn.worked, hold.victim))
        state = but(state, fighters=state.fighters.put(event.who, but(holder, turn=turn)))
    return but(state, holds=(*_other_holds(state, event.who, hold.victim), hold))


@on_state(ev.HoldTightened)
def fold_hold_tightened(state: State, event: ev.HoldTightened) -> State:
    return but(state, holds=(*_other_holds(state, event.who, event.hold.victim), event.hold))


@on_turn(ev.HoldWorked)
def fold_hold_worked(turn: Turn, event: ev.HoldWorked) -> Turn:
    return but(turn, worked=(*turn.worked, event.victim))


@on_state(ev.HoldEnded)
def fold_hold_ended(state: State, event: ev.HoldEnded) -> State:
    return but(state, holds=_other_holds(state, event.who, event.victim))


@on_fighter(wounds.Injured)
def fold_injured(fighter: Fighter, event: wounds.Injured) -> Fighter:
    return but(fighter, hp=fighter.hp - event.hp)


@on_fighter(wounds.Healed)
def fold_healed(fighter: Fighter, event: wounds.Healed) -> Fighter:
    return but(fighter, hp=fighter.hp + event.hp)


@on_fighter(wounds.FatigueSpent)
def fold_fatigue_spent(fighter: Fighter, event: wounds.FatigueSpent) -> Fighter:
    return but(fighter, fp=fighter.fp - event.fp)


@on_fighter(wounds.FatigueRestored)
def fold_fatigue_restored(fighter: Fighter, event: wounds.FatigueRestored) -> Fighter:
    return but(fighter, fp=fighter.fp + event.fp)


@on_fighter(wounds.ShockSuffered)
def fold_shock_suffered(fighter: Fighter, event: wounds.ShockSuffered) -> Fighter:
    if event.now:
        return but(fighter, shock=0, turn=but(fighter.turn, shock=event.shock))
    return but(fighter, shock=event.shock)


@on_fighter(wounds.Crippled)
def fold_crippled(fighter: Fighter, event: wounds.Crippled) -> Fighter:
    return but(fighter, crippled=fighter.crippled.put(event.part, event.until))


@on_fighter(wounds.LimbRecovered)
def fold_limb_recovered(fighter: Fighter, event: wounds.LimbRecovered) -> Fighter:
    return but(
        fighter, crippled=fighter.crippled.without(event.part), mending=fighter.mending.without(event.part)
    )


@on_fighter(wounds.ConditionGained)
def fold_condition_gained(fighter: Fighter, event: wounds.ConditionGained) -> Fighter:
    return but(fighter, conditions=tuple(sorted({*fighter.conditions, event.condition})))


@on_fighter(wounds.ConditionEnded)
def fold_condition_ended(fighter: Fighter, event: wounds.ConditionEnded) -> Fighter:
    return but(fighter, conditions=tuple(name for name in fighter.conditions if name != event.condition))


@on_fighter(wounds.StatusChanged)
def fold_status_changed(fighter: Fighter, event: wounds.StatusChanged) -> Fighter:
    return but(fighter, status=event.status)
