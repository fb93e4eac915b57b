"""Telling rounds, turns, maneuvers and Waits."""

from fightlog.events import turns as ev
from fightlog.events.shapes import Command
from fightlog.projections.narration.scene import Scene, Told, does, silent, tells
from fightlog.projections.narration.sentences import Passage, spaced
from fightlog.projections.visibility.veil import hidden

silent(ev.ActionPaused, ev.ActionResumed, ev.TurnEnded, ev.FreeActionTaken)

# Any other maneuver is plain from what the fighter goes on to do.
_MANEUVERS = {
    "all-out": "makes an All-Out Attack",
    "committed": "makes a Committed Attack",
    "defensive": "makes a Defensive Attack",
    "move-and-attack": "makes a Move and Attack",
    "all-out-defense": "takes All-Out Defense",
    "do-nothing": "does nothing",
}
_WATCHED = {"reach": "come into reach", "moves": "move", "attacks": "attack", "readies": "ready a weapon"}


@tells(ev.TurnOrderSet)
def tell_turn_order_set(scene: Scene, event: ev.TurnOrderSet) -> Told:
    return Passage(f"The turn order is {', '.join(event.order)}.", routine=True)


@tells(ev.RoundStarted)
def tell_round_started(scene: Scene, event: ev.RoundStarted) -> Told:
    return Passage(f"Round {event.round} begins.", routine=True)


@tells(ev.TurnStarted)
def tell_turn_started(scene: Scene, event: ev.TurnStarted) -> Told:
    shock = f", at -{event.shock} for shock" if event.shock else ""
    return Passage(f"It is {event.who}'s turn{shock}.", routine=True)


@tells(ev.TurnCutShort)
def tell_turn_cut_short(scene: Scene, event: ev.TurnCutShort) -> Told:
    return None if scene.before.fighters[event.who].turn.over else f"{event.who}'s turn ends."


@tells(ev.ManeuverTaken)
def tell_maneuver_taken(scene: Scene, event: ev.ManeuverTaken) -> Told:
    if event.option == "break-free":
        return does(event, "tries to break free")
    if event.maneuver in _MANEUVERS:
        option = f" ({spaced(event.option).title()})" if event.option else ""
        return does(event, _MANEUVERS[event.maneuver] + option)
    if all(isinstance(other, ev.ActionPaused) for other in scene.later):
        # Nothing else will show it: it was interrupted at once, or went nowhere.
        name = spaced(event.maneuver).title()
        return does(event, f"{'starts' if scene.later else 'takes'} the {name} maneuver")
    return None


@tells(ev.ActionAbandoned)
def tell_action_abandoned(scene: Scene, event: ev.ActionAbandoned) -> Told:
    return f"The rest of {event.who}'s action is lost. {event.reason}".rstrip()


def _trigger(wait: ev.HeldAction) -> str:
    if not wait.watch:
        return f'"{wait.text}"'
    side = f" ({wait.side})" if wait.side else ""
    condition = f' if "{wait.text}"' if wait.text else ""
    return f"{wait.foe or 'a foe'}{side} to {_WATCHED.get(wait.watch, wait.watch)}{condition}"


def _response(scene: Scene, response: Command) -> str:
    """The engine defines the commands, so only their common fields are read here."""
    words = [response.tag.partition(".")[0], getattr(response, "target", ""), *scene.gear_in(response)]
    if getattr(response, "stop_hit", False):
        words.append("as a Stop Hit")
    return " ".join(word for word in words if word)


@tells(ev.WaitDeclared)
def tell_wait_declared(scene: Scene, event: ev.WaitDeclared) -> Told:
    wait = event.wait
    return does(
        event, f"waits for {_trigger(wait)}, and will then {_response(scene, wait.response)}", alone=True
    )


@tells(ev.WaitEnded)
def tell_wait_ended(scene: Scene, event: ev.WaitEnded) -> Told:
    if event.acted:
        return does(event, "reacts" if hidden(event.rule) else "acts on the Wait")
    return does(event, "gives up the Wait")


@tells(ev.ReactionDeclined)
def tell_reaction_declined(scene: Scene, event: ev.ReactionDeclined) -> Told:
    return does(event, "lets the chance go by")
