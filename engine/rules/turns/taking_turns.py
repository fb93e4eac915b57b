"""Whose turn it is, what a turn holds, and what happens as one ends and the next begins."""

from fightlog.engine.commands.base import Answer, Declaration, Maneuver, OnTurn
from fightlog.engine.commands.combat import End, Pass
from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import BOOKKEEPING, RULES, Rule, rule
from fightlog.engine.kernel.stack import REACTIONS, TurnLost, handles
from fightlog.engine.rules.basics.fighters import hindrance
from fightlog.engine.rules.basics.traits import level_of
from fightlog.engine.rules.injury import consciousness, fatigue, wearing_off
from fightlog.events.copying import but
from fightlog.events.frames import Reacting
from fightlog.events.turns import (
    FreeActionTaken,
    ManeuverTaken,
    RoundStarted,
    TurnCutShort,
    TurnEnded,
    TurnOrderSet,
    TurnStarted,
)
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, State, place_of

BEGUN = rule(
    "turn.begin",
    "Play starts with `begin`, once, with at least one fighter.",
    standing="house",
    fixed=BOOKKEEPING,
)
FINISHED = rule("turn.finish", "After `finish` nobody has a turn.", standing="house", fixed=BOOKKEEPING)
ORDER = rule(
    "turn.order", "Turns go by Enhanced Time Sense, then Basic Speed, then DX, then order of entry.", "B363"
)
ONE_MANEUVER = rule("turn.maneuver", "A turn holds one maneuver and any free actions.", "B363")
PENDING = rule(
    "turn.pending",
    "A pending decision is answered, by whoever is asked, before play goes on.",
    "",
    "house",
    fixed=BOOKKEEPING,
)
UNABLE = rule("turn.unable", "Someone stunned, off balance or out of the fight can only Do Nothing.", "B364")
PINNED = rule("grapple.pinned", "Someone pinned cannot defend, and can only try to break free.", "B370")

WITH_A_STEP = (
    "attack",
    "feint",
    "defensive",
    "committed",
    "ready",
    "aim",
    "evaluate",
    "concentrate",
    "other",
    "wait",
    "all-out-defense",
)


def turn_order(state: State) -> tuple[str, ...]:
    for order in hooks.TURN_ORDER.each(state):
        return order(state)

    def rank(fighter: Fighter) -> tuple[bool, float, int]:
        return not level_of(state, fighter, "enhanced-time-sense"), -fighter.sheet.speed, -fighter.sheet.dx

    return tuple(fighter.name for fighter in sorted(state.fighters.values(), key=rank))


def _order_under(state: State, command: Declaration | None) -> tuple[str, ...]:
    """The GM can give the order with `turns=`, or waive the rule to keep it as it stands."""
    if command and command.turns:
        known = {slug(name): name for name in state.fighters}
        given = [known[name] for name in map(slug, command.turns) if name in known]
        due = turn_order(state)
        order = tuple(
            name for at, name in enumerate(given) if given[:at].count(name) < max(1, due.count(name))
        )
    elif ORDER.id in state.rules_off or (command and ORDER.id in command.waive):
        order = state.order or tuple(state.fighters)
    else:
        return turn_order(state)
    return order if any(state.fighters[name].status == "fighting" for name in order) else turn_order(state)


@hooks.CLOSING.attach(place=1)
def take_turns_as_given(r: Referee) -> None:
    """Where no round began and nobody joined, `turns=` reorders the round that is under way."""
    if not r.command.turns:
        return
    if not r.state.begun:
        r.stop(BEGUN, "There are no turns to give before `begin`.")
    for name in r.command.turns:
        if slug(name) not in map(slug, r.state.fighters):
            r.stop(ORDER, f"turns= names {name}, who is not in the fight.")
    put_in_order(r)


def put_in_order(r: Referee) -> None:
    order = _order_under(r.state, r.command)
    if order != r.state.order:
        r.emit(TurnOrderSet(order, rule=ORDER.id))


@hooks.OPENING.attach()
def check_it_is_their_moment(r: Referee, command: Declaration) -> None:
    if isinstance(command, Answer):
        check_asked(r, command)
    elif isinstance(command, OnTurn):
        take_the_floor(r, command)


def check_asked(r: Referee, answer: Answer) -> None:
    who = answer.who
    if r.state.pending != who and answer.offered_by:
        r.refuse(RULES[answer.offered_by], f"Nothing has given {who} that chance.")
    if r.state.pending is None:
        r.stop(PENDING, f"There is nothing for {who} to answer.")
    if r.state.pending != who:
        r.stop(PENDING, f"It is {r.state.pending} who must answer, not {who}.")


def may_declare(state: State, command: Declaration | None = None) -> list[str]:
    """Whose turn it is and, once the maneuver is taken, who is next."""
    if state.turn is None or state.pending:
        return []
    after = _next_after(state, state.turn, command) if state.fighters[state.turn].turn.maneuver else None
    return [state.turn, after] if after else [state.turn]


hooks.MAY_DECLARE.attach()(may_declare)


def take_the_floor(r: Referee, command: OnTurn) -> None:
    """Let a fighter declare on their turn. If they are next and the maneuver is taken, it starts now."""
    who, state = command.who, r.state
    if not state.begun:
        r.stop(BEGUN, "The fight has not begun. Declare `begin` first.")
    if state.finished:
        r.stop(FINISHED, "The fight is finished. `undo` takes that back.")
    if state.pending:
        frame, what = state.stack[-1], "dodge, parry, block or take"
        if isinstance(frame, Reacting):
            what = REACTIONS[frame.queue[0].kind].answers
        r.stop(PENDING, f"{state.pending} must answer first: {what}.")
    if r[who].status != "fighting" or state.turn is None:
        r.stop(UNABLE, f"{who} {hindrance(r[who])}.")
    if any(allows(state, command) for allows in hooks.OUT_OF_TURN.each(state)):
        return
    current = state.turn
    alone = current == who and isinstance(command, Maneuver) and _next_after(state, who, command) == who
    if current != who or (alone and r[who].turn.maneuver):
        if not r[current].turn.maneuver:
            r.stop(ORDER, f"It is {current}'s turn, not {who}'s. {current} can take a maneuver or pass.")
        with r.incidentally():
            end_turn(r)
        if r.state.turn != who and not r.accepted:
            r.stop(ORDER, f"It is {current}'s turn, and {r.state.turn} is next, not {who}.")
    verb = command.syntax.partition(" ")[0]
    if r.state.turn == who and verb not in consciousness.EFFORTLESS and not hindrance(r[who], r.waived):
        consciousness.stays_conscious(r, who)
    if r.state.turn != who or (verb not in consciousness.EFFORTLESS and hindrance(r[who], r.waived)):
        r.refuse(UNABLE, f"{who} {hindrance(r[who])}, and can only pass.")
    if verb not in (*consciousness.EFFORTLESS, "break-free") and any(
        h.pinned and h.victim == who for h in state.holds
    ):
        r.refuse(PINNED, f"{who} is pinned, and can only break-free or pass.")


def take_maneuver(r: Referee, who: str, maneuver: str, option: str = "", rule: Rule | None = None) -> None:
    taken = r[who].turn.maneuver
    # If the turn so far was only kneeling or rising, that becomes this maneuver's step.
    stepped = (taken, r[who].turn.option) == ("change-posture", "step") and maneuver in WITH_A_STEP
    if taken and not stepped and r.answering is None:
        r.refuse(ONE_MANEUVER, f"{who} has taken this turn's maneuver ({taken}). Only free actions are left.")
    if ("all-out-stand", "") in r[who].turn.free and maneuver not in (
        "all-out",
        "change-posture",
        "do-nothing",
    ):
        r.refuse(ONE_MANEUVER, f"After an all-out Acrobatic Stand, {who} can only make an All-Out Attack.")
    r.emit(ManeuverTaken(who, maneuver, option, rule=rule.id if rule else ""))
    if maneuver != "do-nothing" and not stepped and not fatigue.finds_the_will(r, who):
        r.emit(ManeuverTaken(who, "do-nothing"), TurnCutShort(who, rule=fatigue.EXHAUSTED.id))
        raise TurnLost


def take_free_action(r: Referee, who: str, action: str, item: str = "") -> None:
    r.emit(FreeActionTaken(who, action, item))


def spend_turn(r: Referee, who: str, rule_id: str) -> None:
    """A failed free action costs the turn, as a spent Ready."""
    if rule_id not in r.waived:
        if not r[who].turn.maneuver:
            r.emit(ManeuverTaken(who, "ready", rule=rule_id))
        r.emit(TurnCutShort(who, rule=rule_id))


def _pass(r: Referee, command: OnTurn) -> None:
    if not r[command.who].turn.maneuver:
        take_maneuver(r, command.who, "do-nothing")
    r.settle()
    end_turn(r)


handles(Pass, End)(_pass)


def end_turn(r: Referee) -> None:
    who = r.state.turn
    if who is not None:
        wearing_off.shake_off_stun(r, who)
        r.emit(TurnEnded(who))
    start_next_turn(r, who)


def start_next_turn(r: Referee, after: str | None) -> None:
    while any(f.status == "fighting" for f in r.state.fighters.values()):
        place = _later_place(r.state, after) if after else None
        if place is None:
            r.emit(RoundStarted(r.state.round + 1))
            put_in_order(r)
            place = _later_place(r.state, None)
        assert place is not None
        who = r.state.order[place]
        start_turn(r, who, again=who in r.state.order[:place])
        if r[who].status == "fighting":
            return
        r.emit(TurnEnded(who))
        after = who


def start_turn(r: Referee, who: str, *, again: bool = False) -> None:
    r.emit(TurnStarted(who, r[who].shock, again))
    wearing_off.recover(r, who)
    consciousness.start_turn(r, who)


@hooks.CLOSING.attach()
def move_on(r: Referee) -> None:
    """With nothing left to answer, end a turn that is over."""
    state = r.state
    if state.begun and not state.finished and not state.stack:
        current = state.fighters[state.turn] if state.turn else None
        if current is None or current.turn.over or current.status != "fighting":
            end_turn(r)


def _later_place(state: State, after: str | None) -> int | None:
    """Of the next to act in this round, once that fighter's latest turn is over."""
    start = place_of(state if state.turn == after else but(state, turn=after), after) + 1 if after else 0
    places = range(start, len(state.order))
    return next((at for at in places if state.fighters[state.order[at]].status == "fighting"), None)


def _later_this_round(state: State, after: str | None) -> str | None:
    place = _later_place(state, after)
    return None if place is None else state.order[place]


def _next_after(state: State, who: str, command: Declaration | None) -> str | None:
    if later := _later_this_round(state, who):
        return later
    return _later_this_round(but(state, order=_order_under(but(state, turn=None), command)), None)
