"""Folding stances, stamina and Initiative."""

from collections.abc import Callable

from fightlog.events import stances as ev
from fightlog.events.copying import but
from fightlog.projections.folds.registry import (
    F,
    on_fighter,
    on_state,
    on_turn,
    story_only,
    with_fighter,
    with_item,
)
from fightlog.projections.stamina import Stamina, StanceTurn
from fightlog.projections.state import Fighter, State

story_only(ev.Leapt, ev.Rushed, ev.RushFellShort, ev.SecondPlaceTaken)
story_only(ev.RetreatMade, ev.RetreatFailed, ev.Dashed, ev.PrecautionSetOff, ev.RollForgone)


def _stamina(fighter: Fighter) -> Stamina:
    if fighter.stamina is None:
        raise KeyError(f"{fighter.name} has no stance sheet")
    return fighter.stamina


def _on_stamina(kind: type[F]) -> Callable[[Callable[[Stamina, F], Stamina]], None]:
    return lambda fold: on_fighter(kind)(lambda f, event: but(f, stamina=fold(_stamina(f), event)))


def _on_turn(kind: type[F]) -> Callable[[Callable[[StanceTurn, F], StanceTurn]], None]:
    return lambda fold: on_turn(kind)(lambda turn, event: but(turn, stances=fold(turn.stances, event)))


@on_fighter(ev.StanceSheetFilled)
def fold_stance_sheet_filled(fighter: Fighter, event: ev.StanceSheetFilled) -> Fighter:
    sheet = event.sheet
    if fighter.stamina is None:
        return but(fighter, stamina=Stamina(sheet, sheet.sc, sheet.sc, sheet.phy, event.stated))
    return but(fighter, stamina=but(fighter.stamina, sheet=sheet, sc=sheet.sc, sc_max=sheet.sc))


@on_state(ev.WeaponCostSet)
def fold_weapon_cost_set(state: State, event: ev.WeaponCostSet) -> State:
    for item in event.items:
        state = with_item(state, but(state.items[item], sc=event.sc))
    return state


@_on_stamina(ev.StaminaSpent)
def fold_stamina_spent(stamina: Stamina, event: ev.StaminaSpent) -> Stamina:
    return but(stamina, sc=stamina.sc - event.sc)


@_on_stamina(ev.StaminaRecovered)
def fold_stamina_recovered(stamina: Stamina, event: ev.StaminaRecovered) -> Stamina:
    return but(stamina, sc=stamina.sc + event.sc)


@_on_stamina(ev.StaminaCrossed)
def fold_stamina_crossed(stamina: Stamina, event: ev.StaminaCrossed) -> Stamina:
    return but(stamina, sc_max=stamina.sc_max - event.sc)


@_on_stamina(ev.PhysiqueLost)
def fold_physique_lost(stamina: Stamina, event: ev.PhysiqueLost) -> Stamina:
    return but(stamina, phy=stamina.phy - event.phy)


@_on_stamina(ev.InitiativeSet)
def fold_initiative_set(stamina: Stamina, event: ev.InitiativeSet) -> Stamina:
    return but(stamina, initiative=event.initiative)


@_on_stamina(ev.InitiativeLost)
def fold_initiative_lost(stamina: Stamina, event: ev.InitiativeLost) -> Stamina:
    return but(stamina, initiative=(stamina.initiative or 0) - event.points)


def _rest_ended(state: State, stamina: Stamina, cause: str) -> Stamina:
    if stamina.rest is None:
        return stamina
    return but(stamina, rest_ended=(state.round, cause), roused=stamina.rest.depth == "heavy-rest")


@on_state(ev.StanceEntered)
def fold_stance_entered(state: State, event: ev.StanceEntered) -> State:
    fighter = state.fighters[event.who]
    stamina, turn = _stamina(fighter), fighter.turn.stances
    if event.change == "attacked":
        stamina = _rest_ended(state, stamina, event.change)
    else:
        stamina = but(stamina, roused=False)
    stamina = but(
        stamina, stance=event.stance, target=event.target, precaution=event.precaution, rest=event.rest
    )
    if event.change == "attacked":
        this_round = [round for round in stamina.changed_in if round == state.round]
        stamina = but(stamina, attacked=False, changed_in=(*this_round, state.round))
    elif event.change == "on-turn":
        turn = but(turn, changes=turn.changes + 1)
    if event.rest and event.change:
        turn = but(turn, rest=event.rest)
    return with_fighter(state, but(fighter, stamina=stamina, turn=but(fighter.turn, stances=turn)))


@on_state(ev.StanceEnded)
def fold_stance_ended(state: State, event: ev.StanceEnded) -> State:
    fighter = state.fighters[event.who]
    stamina = _rest_ended(state, _stamina(fighter), event.cause)
    stamina = but(stamina, stance="none", target="", precaution=None, rest=None)
    return with_fighter(state, but(fighter, stamina=stamina))


@_on_stamina(ev.StanceChangeOffered)
def fold_stance_change_offered(stamina: Stamina, event: ev.StanceChangeOffered) -> Stamina:
    return but(stamina, attacked=True)


@_on_stamina(ev.StanceChangeLapsed)
def fold_stance_change_lapsed(stamina: Stamina, event: ev.StanceChangeLapsed) -> Stamina:
    return but(stamina, attacked=False)


@_on_turn(ev.ExtraActionTaken)
def fold_extra_action_taken(turn: StanceTurn, event: ev.ExtraActionTaken) -> StanceTurn:
    return but(turn, extra_action=True)


@_on_turn(ev.ExtraStepEarned)
def fold_extra_step_earned(turn: StanceTurn, event: ev.ExtraStepEarned) -> StanceTurn:
    return but(turn, extra_step=True)


@_on_turn(ev.FollowUpEarned)
def fold_follow_up_earned(turn: StanceTurn, event: ev.FollowUpEarned) -> StanceTurn:
    return but(turn, follow_up=event.target)


@_on_turn(ev.FollowUpTaken)
def fold_follow_up_taken(turn: StanceTurn, event: ev.FollowUpTaken) -> StanceTurn:
    return but(turn, follow_up="")


@_on_turn(ev.PrecautionLoosed)
def fold_precaution_loosed(turn: StanceTurn, event: ev.PrecautionLoosed) -> StanceTurn:
    return but(turn, loosed=event)


@on_fighter(ev.RestContinued)
def fold_rest_continued(fighter: Fighter, event: ev.RestContinued) -> Fighter:
    turn = but(fighter.turn.stances, rest=_stamina(fighter).rest)
    return but(fighter, turn=but(fighter.turn, stances=turn))


@_on_turn(ev.RestDisturbed)
def fold_rest_disturbed(turn: StanceTurn, event: ev.RestDisturbed) -> StanceTurn:
    return but(turn, disturbed=True)
