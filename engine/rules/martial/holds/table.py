"""The holds and throws that are built in. A `technique` line can say the same."""

from collections.abc import Iterator

from attrs import asdict, fields

from fightlog.engine.commands.holds import WithHoldTerms
from fightlog.engine.kernel.referee import Referee
from fightlog.engine.kernel.rulebook import RULES, Number, Rule, rule
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.attack.attack_scores import ARMED
from fightlog.engine.rules.attack.techniques import ANY_WEAPON
from fightlog.engine.rules.basics.technique_levels import learnable
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.holds import HeldPart, HoldTerms
from fightlog.events.setup import Technique
from fightlog.projections.state import State

OWN = rule(
    "hold.own",
    "A table's own hold or throw has the conditions and figures of its `technique` line.",
    standing="house",
)
ARM_LOCK = rule(
    "hold.arm-lock",
    "Arm Lock (Judo, Wrestling or a weapon, up to +{cap}) follows a parry or grapple, within a yard, with "
    "two empty hands or the weapon. It is +{secure} against breaking free, and each failure is a further "
    "-{wears_down}. The victim defends at -{defense} in all. On each later turn, a free contest of it or ST "
    "against ST or HT crushes the arm by its margin. Flexible DR does not count.",
    "B403",
    "reading",
    cap=Number(4),
    secure=Number(4),
    wears_down=Number(1),
    defense=Number(4),
)
STRANGLE = rule(
    "hold.strangle",
    "Strangling a held neck is a contest of ST against ST or HT, at -{one_handed} with one hand, and crushes "
    "by its margin. Once hurt, the victim chokes. A smaller foe's torso serves, at -{torso}.",
    "B370",
    "reading",
    one_handed=Number(5),
    torso=Number(5),
)
CHOKE_HOLD = rule(
    "hold.choke-hold",
    "Choke Hold (Judo-{judo}; Wrestling or a weapon -{penalty}) takes both hands, and is -{front} except "
    "from behind. It is +{secure} against breaking free, chokes at once, and strangles at +{muscle} ST.",
    "B404",
    "reading",
    judo=Number(2),
    penalty=Number(3),
    front=Number(1),
    secure=Number(5),
    muscle=Number(3),
)
WRENCH = rule(
    "hold.wrench",
    "Neck Snap and Wrench Limb (ST-{penalty}, up to ST+{cap}) need a hold on that part. A contest won "
    "against ST or HT does swing crushing damage. Flexible DR does not count.",
    "B404",
    penalty=Number(4),
    cap=Number(3),
)
CONSTRICTION = rule(
    "hold.constriction",
    "With Constriction Attack, `technique=constriction-attack` on a held foe of no greater SM is a contest "
    "of ST against ST or HT, and crushes by its margin.",
    "B43",
    "reading",
    fixed="It is the technique itself.",
)
JUDO_THROW = rule(
    "hold.judo-throw",
    "Judo Throw follows a bare-handed parry, within a yard, with a hand free. A held foe is thrown by a "
    "contest against ST, DX or grappling skill. With `location=` it does thrust-{damage}.",
    "MA75",
    "reading",
    damage=Number(1),
)
SWEEP = rule(
    "hold.sweep",
    "Sweep (a weapon or unarmed skill -{penalty}): after a hit, a contest of it or ST against ST or DX "
    "fells the foe.",
    "B232",
    penalty=Number(3),
)
HOOK = rule(
    "hold.hook",
    "Hook (a weapon -{penalty}) catches a head or limb at the full penalty, as a grapple. On later turns a "
    "contest of ST pulls the foe to kneeling, then down. On a weapon it is a disarm with no further "
    "penalty, at +{disarm} in the contest.",
    "MA74",
    "reading",
    penalty=Number(5),
    disarm=Number(2),
)
BIND = rule(
    "hold.bind-weapon",
    "Bind Weapon (a fencing skill or Jitte/Sai, -{penalty}) ties up both weapons, and both fighters are at "
    "-{hinders} DX. After a parry it is only dodged, or parried with that weapon. Breaking free is a contest "
    "of skill against it.",
    "MA67",
    penalty=Number(3),
    hinders=Number(2),
)

GRAPPLING_ARTS = ("Judo", "Wrestling")
UNARMED = ("Judo", "Karate", "Sumo Wrestling", "Wrestling", "Brawling")
FENCING = ("Main-Gauche", "Rapier", "Saber", "Smallsword", "Jitte/Sai")
_LIMBS: tuple[HeldPart, ...] = ("leg", "arm", "hand", "foot")

learnable("Arm Lock", ARM_LOCK, *GRAPPLING_ARTS)
learnable("Choke Hold", CHOKE_HOLD, *GRAPPLING_ARTS)
learnable("Neck Snap", WRENCH, "ST")
learnable("Wrench Limb", WRENCH, "ST", also=("Wrench", "Wrench Arm", "Wrench Leg"))
learnable("Judo Throw", JUDO_THROW, "Judo")
learnable("Sweeping Kick", SWEEP, *UNARMED, also=("Sweep",))
learnable("Sweep", SWEEP, *UNARMED)
learnable("Hook", HOOK)
learnable("Bind Weapon", BIND, *FENCING)


def _row(name: str, default: int, cap: int, skills: tuple[str, ...], terms: HoldTerms) -> Technique:
    return Technique(name, default, skills, cap=cap, hold=terms)


@techniques.BY_THE_RULES.attach()
def locks_and_chokes(state: State) -> Iterator[Technique]:
    lock, strangle, choke, wrench = ARM_LOCK[state], STRANGLE[state], CHOKE_HOLD[state], WRENCH[state]
    terms = HoldTerms(
        "hold",
        "crush",
        ("arm",),
        follows=("parry", "grapple"),
        free_hands=2,
        secure=lock.secure,
        wears_down=-lock.wears_down,
        victim_defends=-lock.defense,
        free_contest=True,
        rule=ARM_LOCK.id,
    )
    yield _row("arm-lock", 0, lock.cap, (*GRAPPLING_ARTS, ANY_WEAPON), terms)
    terms = HoldTerms(
        None,
        "crush",
        ("neck", "torso"),
        chokes=True,
        one_handed=-strangle.one_handed,
        on_torso=-strangle.torso,
        rule=STRANGLE.id,
    )
    yield _row("strangle", 0, 0, (), terms)
    terms = HoldTerms(
        "hold",
        "crush",
        ("neck",),
        free_hands=2,
        both_hands=True,
        from_front=-choke.front,
        secure=choke.secure,
        chokes=True,
        muscle=choke.muscle,
        defaults=FrozenMap({"judo": -choke.judo}),
        rule=CHOKE_HOLD.id,
    )
    yield _row("choke-hold", -choke.penalty, 0, (*GRAPPLING_ARTS, ANY_WEAPON), terms)
    yield _row("constriction-attack", 0, 0, ("ST",), HoldTerms(None, "crush", rule=CONSTRICTION.id))
    wrenched: dict[str, tuple[HeldPart, ...]] = {"neck-snap": ("neck",), "wrench-limb": _LIMBS}
    for name, parts in wrenched.items():
        yield _row(
            name, -wrench.penalty, wrench.cap, ("ST",), HoldTerms(None, "wrench", parts, rule=WRENCH.id)
        )


@techniques.BY_THE_RULES.attach(place=1)
def throws(state: State) -> Iterator[Technique]:
    terms = HoldTerms("throw", "throw", follows=("parry",), free_hands=1, aiming="full", rule=JUDO_THROW.id)
    yield Technique("judo-throw", 0, ("Judo",), adds=-JUDO_THROW[state].damage, hold=terms)
    terms, default = HoldTerms("sweep", held_parts=("leg", "foot"), rule=SWEEP.id), -SWEEP[state].penalty
    yield _row("sweep", default, 0, (*UNARMED, ANY_WEAPON), terms)
    yield _row("sweeping-kick", default, 0, UNARMED, terms)


@techniques.BY_THE_RULES.attach(place=2)
def holds_with_a_weapon(state: State) -> Iterator[Technique]:
    terms = HoldTerms("hold", both_hands=True, aiming="half", defaults=FrozenMap({"cloak": 0}), rule=ARMED.id)
    yield _row("armed-grapple", -ARMED[state].penalty, 0, (ANY_WEAPON,), terms)
    terms = HoldTerms(
        "hold", "pull", (*_LIMBS, "neck", "skull", "face", "weapon"), aiming="full", rule=HOOK.id
    )
    yield _row("hook", -HOOK[state].penalty, 0, (ANY_WEAPON,), terms)
    terms = HoldTerms("bind", hinders=-BIND[state].hinders, rule=BIND.id)
    yield _row("bind-weapon", -BIND[state].penalty, 0, FENCING, terms)


def rule_of(terms: HoldTerms) -> Rule:
    return RULES.get(terms.rule, OWN)


def terms_in(r: Referee, command: WithHoldTerms) -> HoldTerms | None:
    """What a `technique` line says of holding, if anything. A term that could never count is refused."""
    said = asdict(command, recurse=False)
    given = {each.name: said[each.name] for each in fields(HoldTerms) if each.name in said}
    terms = HoldTerms(**given)
    if terms == HoldTerms():
        return None
    if not (terms.lands or terms.contest):
        r.stop(OWN, "A hold or throw needs lands= or contest=, to say what it does.")
    holds, attacks = terms.lands in ("hold", "bind"), bool(terms.lands)
    needs = (
        (("follows", "free_hands", "both_hands", "aiming", "from_front"), attacks, "lands="),
        (("secure", "wears_down", "victim_defends", "hinders"), holds, "lands=hold or lands=bind"),
        (("free_contest", "muscle", "one_handed", "on_torso"), bool(terms.contest), "contest="),
        (("chokes",), terms.lands == "hold" or terms.contest == "crush", "lands=hold or contest=crush"),
        (("contest",), terms.lands != "bind", "a hold on the foe, which a bind is not"),
    )
    for names, is_met, needed in needs:
        for name in names:
            if not is_met and given[name] != getattr(HoldTerms(), name):
                r.stop(OWN, f"{name.replace('_', '-')} needs {needed}.")
    return HoldTerms(**given, rule=OWN.id)
