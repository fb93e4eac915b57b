"""Telling stances. Anyone can see a stance, but only a fighter's own side hears of SC and Initiative."""

from fightlog.events import stances as ev
from fightlog.events.shapes import GM_EDIT, Command
from fightlog.projections.narration.scene import Scene, Told, does, silent, tells
from fightlog.projections.narration.sentences import Passage, capital, counted, spaced, the
from fightlog.projections.stamina import Stamina

silent(ev.StanceChangeOffered, ev.StanceChangeLapsed, ev.FollowUpTaken)


def _title(stance: str) -> str:
    return capital(spaced(stance))


def _after(scene: Scene, who: str) -> Stamina:
    stamina = scene.after.fighters[who].stamina
    assert stamina is not None
    return stamina


def _pool(scene: Scene, who: str) -> str:
    return f"{_after(scene, who).sc} of {_after(scene, who).sc_max} SC"


def _entry(who: str, text: str) -> Told:
    """One line of the ledger."""
    return Passage(text, who, alone=True)


@tells(ev.StanceSheetFilled)
def tell_stance_sheet_filled(scene: Scene, event: ev.StanceSheetFilled) -> Told:
    if scene.after.settings.get("stances") != "on":
        return _entry(event.who, "has stance figures, which count only after `set stances on`")
    sheet = event.sheet
    figures = f"REF {sheet.ref}, PHY {sheet.phy}, FOR {sheet.for_}, WIL {sheet.wil}, {sheet.sc} SC"
    striker = f", and is a {sheet.striker.title()} Striker" if sheet.striker else ""
    return _entry(event.who, f"has {figures}, Recovery {sheet.recovery} and DB {sheet.db}{striker}")


@tells(ev.WeaponCostSet)
def tell_weapon_cost_set(scene: Scene, event: ev.WeaponCostSet) -> Told:
    return _entry(event.who, f"pays {event.sc} SC an attack with {the(map(scene.title, event.items))}")


@tells(ev.StaminaSpent)
def tell_stamina_spent(scene: Scene, event: ev.StaminaSpent) -> Told:
    verb = "loses {} SC to" if event.rule.startswith(("rest.", GM_EDIT)) else "spends {} SC on"
    return _entry(event.who, f"{verb.format(event.sc)} {event.cause} ({_after(scene, event.who).sc} left)")


@tells(ev.StaminaRecovered)
def tell_stamina_recovered(scene: Scene, event: ev.StaminaRecovered) -> Told:
    return _entry(event.who, f"regains {event.sc} SC from {event.cause} ({_pool(scene, event.who)})")


@tells(ev.StaminaCrossed)
def tell_stamina_crossed(scene: Scene, event: ev.StaminaCrossed) -> Told:
    change = f"crosses out {event.sc} SC" if event.sc >= 0 else f"has room for {-event.sc} SC more"
    return _entry(event.who, f"{change} for {event.cause} ({_pool(scene, event.who)})")


@tells(ev.PhysiqueLost)
def tell_physique_lost(scene: Scene, event: ev.PhysiqueLost) -> Told:
    change = f"loses {event.phy} PHY to" if event.phy >= 0 else f"regains {-event.phy} PHY from"
    return _entry(event.who, f"{change} {event.cause} (now {_after(scene, event.who).phy})")


@tells(ev.InitiativeSet)
def tell_initiative_set(scene: Scene, event: ev.InitiativeSet) -> Told:
    rolled = scene.earlier[0] if scene.earlier else None
    if getattr(rolled, "purpose", "") == "initiative":
        return None
    return _entry(event.who, f"has Initiative {event.initiative} ({event.cause})")


@tells(ev.InitiativeLost)
def tell_initiative_lost(scene: Scene, event: ev.InitiativeLost) -> Told:
    now = _after(scene, event.who).initiative
    return _entry(event.who, f"loses {event.points} Initiative to {event.cause} (now {now})")


def _action(scene: Scene, action: Command) -> str:
    """The engine defines the commands, so only their common fields are read here."""
    if stance := getattr(action, "stance", ""):
        return f"change to {_title(stance)}"
    words = [action.tag.partition(".")[0], *scene.gear_in(action)]
    if mode := getattr(action, "mode", ""):
        words.append(f"({spaced(mode)})")
    return " ".join(words)


@tells(ev.StanceEntered)
def tell_stance_entered(scene: Scene, event: ev.StanceEntered) -> Told:
    if event.stance == "none":
        return does(event, "stands down")
    if event.rest:
        phases = event.rest.until - scene.after.round
        length = f" for {counted(phases, 'phase')}" if phases > 1 else ""
        return does(event, f"settles into {_title(event.stance)}{length}")
    text = f"{'takes' if event.change else 'is now in'} the {_title(event.stance)} stance"
    if event.target:
        text += f", marking {event.target}"
    if event.precaution:
        text += f", poised to {_action(scene, event.precaution.action)}"
    return does(event, text, alone=True)


@tells(ev.StanceEnded)
def tell_stance_ended(scene: Scene, event: ev.StanceEnded) -> Told:
    if event.rule == "precaution.trigger":
        return None  # that it was set off has been told
    cause = f": {event.cause}" if event.cause else ""
    return f"{event.who} is no longer in {_title(event.stance)}{cause}."


@tells(ev.ExtraActionTaken)
def tell_extra_action_taken(scene: Scene, event: ev.ExtraActionTaken) -> Told:
    return _entry(event.who, "gives up the next turn's maneuver for it")


@tells(ev.Leapt)
def tell_leapt(scene: Scene, event: ev.Leapt) -> Told:
    return does(event, "Leaps")


@tells(ev.Rushed)
def tell_rushed(scene: Scene, event: ev.Rushed) -> Told:
    return does(event, f"starts a {'Ram' if event.ram else 'Rush'}")


@tells(ev.ExtraStepEarned)
def tell_extra_step_earned(scene: Scene, event: ev.ExtraStepEarned) -> Told:
    return does(event, "has one more step to spare", alone=True)


@tells(ev.RushFellShort)
def tell_rush_fell_short(scene: Scene, event: ev.RushFellShort) -> Told:
    return f"{event.target} is out of the way, and {event.who} strikes nothing."


@tells(ev.FollowUpEarned)
def tell_follow_up_earned(scene: Scene, event: ev.FollowUpEarned) -> Told:
    return does(event, f"may follow up against {event.target}", alone=True)


@tells(ev.RetreatMade)
def tell_retreat_made(scene: Scene, event: ev.RetreatMade) -> Told:
    return does(event, f"Retreats from {event.foe}" if event.foe else "Retreats", alone=True)


@tells(ev.RetreatFailed)
def tell_retreat_failed(scene: Scene, event: ev.RetreatFailed) -> Told:
    return does(event, f"is too slow to get away from {event.foe}", alone=True)


@tells(ev.Dashed)
def tell_dashed(scene: Scene, event: ev.Dashed) -> Told:
    return does(event, f"Dashes after {event.target}")


@tells(ev.PrecautionSetOff)
def tell_precaution_set_off(scene: Scene, event: ev.PrecautionSetOff) -> Told:
    return f"{event.by or 'Something sudden'} sets off {event.who}'s Precautionary stance."


@tells(ev.PrecautionLoosed)
def tell_precaution_loosed(scene: Scene, event: ev.PrecautionLoosed) -> Told:
    return does(event, "looses the prepared action")


@tells(ev.RestContinued)
def tell_rest_continued(scene: Scene, event: ev.RestContinued) -> Told:
    return does(event, "rests on")


@tells(ev.SecondPlaceTaken)
def tell_second_place_taken(scene: Scene, event: ev.SecondPlaceTaken) -> Told:
    return f"{event.who} has a second turn in each phase, for Split Initiative."


@tells(ev.RestDisturbed)
def tell_rest_disturbed(scene: Scene, event: ev.RestDisturbed) -> Told:
    return f"{event.who}'s rest is spoiled for this phase by {event.cause}."


@tells(ev.RollForgone)
def tell_roll_forgone(scene: Scene, event: ev.RollForgone) -> Told:
    return does(event, f"is too deep in rest to roll {event.label}".rstrip())
