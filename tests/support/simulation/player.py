"""Random lines of every kind, legal or not. They come from the verbs' own forms, so none is forgotten."""

import re

from fightlog.engine import Ambiguous, DiceNeeded, Invalid, Refused, Unreadable
from fightlog.engine.commands import Join
from fightlog.engine.commands.base import Answer, Figure, OnTheRecord, OnTurn, Span, Together
from fightlog.engine.commands.quoting import quote
from fightlog.engine.kernel.rulebook import RULES, SETTINGS
from fightlog.engine.notation import parse, verbs, write
from fightlog.engine.notation.forms import COMMON, form_of
from fightlog.engine.notation.readers import LOCATIONS
from fightlog.engine.queries import reference
from fightlog.engine.rules import offers
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.basics.armory import STARTERS
from fightlog.engine.rules.gm.value_paths import FIGHTER, ITEM
from fightlog.events.copying import but
from fightlog.events.shapes import Command
from fightlog.events.words import Hex

from support.simulation.extras import house_rule

TURNED_DOWN = (Refused, Invalid, Ambiguous, DiceNeeded, Unreadable)
WORDS = ("rifle", "first", "red", "Staff", "Spear", "dark", "Karate", "two words")
FIGURES = ("2d+1", "sw+1", "thr", "1-2*", "0U", "9†", "x10/x20", "C,1", "3")
RESPONSES = (
    "attack",
    "attack mode=thrust",
    "attack mode=swing",
    "feint",
    "attack stop-hit",
    "stance passive",
)
FAVORED = {"attack": 12, "end": 60, "act": 3, "shoot": 8, "stance": 6, "rush": 4, "ram": 8, "follow-up": 60}
FAVORED |= {"cast": 10, "open": 4, "close": 4}
DICE_GIVEN = re.compile(r" (roll|hit|defense|damage)=[\d,]+(?= |$)")
EDGES = (3, 4, 5, 9, 10, 16, 17, 18)


class Player:
    def __init__(self, rng, fight):
        self.rng = rng
        self.fight = fight
        self.offered = None, {}

    @property
    def state(self):
        return self.fight.state

    def try_line(self, line):
        """The entry, or None if the line was turned down."""
        try:
            return self.fight.declare(line, folder=None)
        except TURNED_DOWN:
            return None

    def play(self, steps):
        """Yields each entry that the rules accept, out of that many lines."""
        for _ in range(steps):
            if entry := self.try_line(self.line_of_play()):
                yield entry

    def line_of_play(self):
        chance, state = self.rng.random(), self.state
        if chance < 0.03 and state.turn and (facing := state.fighters[state.turn].facing):
            # Some rules wait for a run of exactly full Move.
            return f"{quote(state.turn)} move path={','.join([facing] * self.rng.randint(4, 7))}"
        if chance < 0.62 and (line := self.sensible()):
            return line
        kinds = [kind for kind in verbs(self.state).values() if not issubclass(kind, OnTheRecord)]
        now = Answer if self.state.pending else OnTurn
        return self.wild([kind for kind in kinds if issubclass(kind, now)] if chance < 0.9 else kinds)

    def line_of_refereeing(self):
        return self.wild([kind for kind in verbs().values() if issubclass(kind, OnTheRecord)])

    def line_of_mending(self):
        """A ruling on recent play, or a correction to the setup."""
        rng, live = self.rng, list(self.fight.live())
        if not live:
            return "begin"
        entry, joins = rng.choice(live[-15:]), [each for each in live if isinstance(each.command, Join)]
        if joins and rng.random() < 0.3:
            join = rng.choice(joins)
            changes = ({"name": rng.choice(WORDS)}, {"count": rng.randint(1, 3)}, {"dx": rng.randint(8, 18)})
            return f"fix {join.number} {quote(write(but(join.command, **rng.choice(changes))))}"
        change = rng.choice(("modifier=-6", "modifier=6", "roll=4", "roll=17", "defense=16 hit=8"))
        inserted = f"insert {entry.number} {quote(self.forgotten_line(entry))}"
        return rng.choice((f"overrule {entry.number} {change}", f"omit {entry.number}", inserted))

    def forgotten_line(self, entry):
        """One that may change how what follows goes."""
        rng = self.rng
        who = quote(rng.choice(list(self.fight.timeline.state_before(entry).fighters) or ["Nobody"]))
        lines = (f"{who} armor torso 5", f"gm damage {who} 1d cr", f"{who} check DX", "note forgotten")
        condition = rng.choice(("drunk", "daze", "ablaze", "seizure", "hallucinating", "choking"))
        lines += (f"gm afflict {who} {condition} rounds=3",)
        lines += (f"cover {who} half=torso dr=2", f"surprise {who}", f"gm set {who}.invisible yes")
        lines += (f"gm set {who}.hidden {rng.choice(('yes', 'no'))}", house_rule(rng), "door open 1,2")
        trait = rng.choice(("luck", "altered-time-rate", "peripheral-vision", "one-eye"))
        lines += (f"{who} trait {trait}", f"set darkness {rng.choice(('torch', 'total'))}")
        return rng.choice((*lines, f"gm effect {who} -5 fog", "gm effect all 4 luck", f"{who} trait fit"))

    def line_of_resuming(self):
        if self.state.pending and self.rng.random() < 0.6:
            return self.sensible() or "resume"
        return self.rng.choice(("resume", "resume", "resume skip", "resume waive=turn.order", "roll 9"))

    def line_while_a_die_is_awaited(self):
        others = ("note waiting", "withdraw", self.line_of_refereeing(), self.line_of_play())
        return f"roll {self.rng.randint(3, 12)}" if self.rng.random() < 0.8 else self.rng.choice(others)

    def sensible(self):
        """One of the plain candidates, with attacks favored, and now and then an option on top."""
        rng, (state, by_verb) = self.rng, self.offered
        if state is not self.state:
            self.offered = _, by_verb = self.state, {}
            for command in offers.candidates(self.state):
                by_verb.setdefault(type(command), []).append(command)
        if not by_verb:
            return ""
        weights = [FAVORED.get(form_of(kind).verb, 1) for kind in by_verb]
        return self.embellished(rng.choice(by_verb[rng.choices(list(by_verb), weights)[0]]))

    def varied(self, line):
        """A fixture's line with other dice, or with more options."""
        if self.rng.random() < 0.5:
            line = DICE_GIVEN.sub("", line)
        try:
            command = parse(line, self.state)
        except TURNED_DOWN:
            return line
        return line if isinstance(command, Together) else self.embellished(command)

    def borrowed(self, circumstance):
        """Another fight's line, about these fighters."""
        line, names = circumstance
        for name in names:
            anyone = quote(self.rng.choice(list(self.state.fighters) or ["Nobody"]))
            line = re.sub(rf"\b{re.escape(name)}\b", anyone, line)
        return line

    def embellished(self, command):
        rng = self.rng
        form = form_of(type(command))
        unsaid = [slot for slot in form.options.values() if slot.of(command) == slot.default]
        extra = self.options(unsaid, getattr(command, "who", ""), rng.choice((0, 0, 1, 1, 2)))
        return " ".join([write(command), *extra])

    def wild(self, kinds):
        rng, state = self.rng, self.state
        form = form_of(rng.choice(kinds))
        anyone = rng.choice(list(state.fighters) or ["Nobody"])
        who = (state.pending or state.turn or anyone) if rng.random() < 0.8 else anyone
        subject = [quote(who) if rng.random() < 0.95 else "*"] if form.subject else []
        if form.verb == "gm set":
            return f"gm set {self.edit(anyone)}"
        if form.verb == "house":
            return house_rule(rng)
        if form.verb == "set":
            setting = rng.choice([setting for setting in SETTINGS.values() if setting.name != "dice"])
            return f"set {setting.name} {rng.choice(setting.choices or range(-1, 5))}"
        words = [self.value(slot, who) for slot in form.words[: rng.randint(form.needed, len(form.words))]]
        rest = [slot for slot in form.options.values() if slot not in form.words]
        needed = [f"{slot.key}={self.value(slot, who)}" for slot in rest if slot.required]
        extra = self.options([slot for slot in rest if not slot.required], who, rng.randint(0, 3))
        return " ".join([*subject, form.verb, *words, *needed, *extra])

    def options(self, slots, who, count):
        rng = self.rng
        own = [slot for slot in slots if slot.name not in COMMON]
        for slot in rng.sample(own, min(count, len(own))):
            bare = slot.kind is bool or (slot.is_flag and rng.random() < 0.6)
            yield slot.key if bare else f"{slot.key}={self.value(slot, who)}"
        chance = rng.random()
        if chance < 0.2:
            yield f"roll={rng.choice(EDGES)}"
        elif chance < 0.25:
            yield f"hit={rng.choice(EDGES)} critical={rng.randint(3, 18)} defense={rng.choice(EDGES)}"
        elif chance < 0.28:
            yield f"modifier={rng.randint(-4, 4)}"
        elif chance < 0.31:
            yield f"waive={self.rule_to_waive()}"
        elif chance < 0.32 and (fighters := list(self.state.fighters)):
            yield "turns=" + ",".join(map(quote, rng.sample(fighters, rng.randint(1, len(fighters)))))

    def rule_to_waive(self):
        return self.rng.choice(list(RULES))

    def edit(self, who):
        rng = self.rng
        if rng.random() < 0.1:
            return rng.choice((f"turn {quote(who)}", "round 3", "round +=9", "pending none"))
        items = self.state.owned_by(self.state.fighters[who]) if who in self.state.fighters else []
        on_item = items and rng.random() < 0.3
        field = rng.choice(reference.paths(self.state)["item" if on_item else "fighter"])
        kind = (ITEM if on_item else FIGHTER)[field].kind
        values = {"number": (-30, 0, 2, 9, "-=2", "+=5"), "flag": ("yes", "no", "no"), "hex": ("0,0", "1,2")}
        value = rng.choice(values.get(kind, ("1", "Spear")) if isinstance(kind, str) else kind)
        path = f"{who}.{rng.choice(items).name}.{field}" if on_item else f"{who}.{field}"
        return f"{quote(path)} {value}"

    def value(self, slot, who):
        count = self.rng.choice((1, 1, 2, 3)) if slot.many and slot.kind is not Command else 1
        return ",".join(self.one_value(slot, who) for _ in range(count))

    def one_value(self, slot, who):
        rng, state, marks = self.rng, self.state, slot.marks
        if slot.kind is Hex:
            return f"{rng.randint(-2, 3)},{rng.randint(-2, 5)}"
        if slot.kind in (int, float):
            low = max(-3, int((slot.mark(Span) or Span(-3, 0)).low))
            return str(rng.choice((low, low + 1, low + 2, 3, 12)))
        own = [item.name for item in state.items.values() if item.owner == who]
        pools = {
            "fighter": list(state.fighters),
            "fighter or side": [*state.fighters, "red", "blue", "all"],
            "yards or none": (0, 1, 2, 6, "none"),
            "item": own,
            "weapon": [*own, "punch", "kick"],
            "loose item": [item.name for item in state.items.values() if item.state == "dropped"],
            "target's item": [item.name for item in state.items.values() if item.hands],
            "hex or caught": [*state.fighters, "0,1", "1,1"],
            "caught": list(state.fighters),
            "condition": ("drunk", "daze", "ablaze", "seizure", "choking", "nauseated", "agony"),
            "door": ("1,2", "0,-1", "0,1", "1,0"),
            "pack": ("spells",),
            "gear": list(STARTERS),
            "mode": ("swing", "thrust"),
            "location": LOCATIONS,
            "body part": LOCATIONS[:11],
            "technique": techniques.names(state),
            "trigger": ("reach", "moves", "attacks", "readies", "a shout"),
            "do": (*RESPONSES, *(f"ready {name}" for name in own[:1])),
            "then": (*map(quote, state.fighters), "location=arm", "with=kick"),
            "entry": (*self.fight.timeline.marks, *self.fight.timeline.live[-8:], self.fight.last),
            "line": (self.sensible() or "begin",) if "line" in marks else (),
            "check": ("DX", "HT-2", "12", "Karate"),
            "another's check": [f"{name}.Will" for name in state.fighters],
            "body part or random": ("random", "neck", "arm"),
        }
        pool = next((pools[mark] for mark in marks if isinstance(mark, str) and mark in pools), None)
        return quote(str(rng.choice(pool or slot.choices or (FIGURES if slot.mark(Figure) else WORDS))))
