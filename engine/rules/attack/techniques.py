"""Techniques are data. Some are built in, and a `technique` line adds another."""

from collections.abc import Iterable
from functools import lru_cache

from fightlog.engine.kernel import hooks
from fightlog.engine.kernel.attaching import Hook
from fightlog.engine.kernel.referee import Referee, Score
from fightlog.engine.kernel.rulebook import LENS, Number, rule
from fightlog.engine.rules.basics import armory
from fightlog.engine.rules.basics.fighters import best_of
from fightlog.engine.rules.basics.technique_levels import LEARNABLE, learnable, learned_level, relative
from fightlog.engine.rules.basics.traits import CINEMATIC, CINEMATIC_ON, covers, level_of
from fightlog.events.frozenmap import FrozenMap
from fightlog.events.setup import Technique
from fightlog.events.words import slug
from fightlog.projections.state import Fighter, Item, State

MANEUVER = rule("technique.maneuver", "A technique works only with the maneuvers that it lists.", "MA97")
EXCLUSIVE = rule("technique.exclusive", "A technique built on a maneuver is that maneuver's option.", "MA97")
LEVEL = rule(
    "technique.level",
    "A technique defaults from its skill, and can be learned up to that skill or its own cap.",
    "B229",
)
KICKS = rule(
    "technique.kicking",
    "Kicking buys off a kick's penalty. Once learned, it serves in place of DX to stay up after a miss.",
    "B231",
)
KICKING = learnable("Kicking", KICKS, "Karate", "Brawling")
BALANCE = rule(
    "technique.balance",
    "A kick or leaping technique that goes wrong takes a roll to stay up. Where that has a modifier, "
    "Acrobatics serves at +{acrobatics}.",
    "MA75",
    acrobatics=Number(2, 0, 20),
)
SWEEP = rule(
    "technique.whirlwind", "Whirlwind Attack: one blow at each adjacent foe, at random locations.", "MA89"
)

# Among a technique's skills, this stands for that of any weapon.
ANY_WEAPON = "melee-weapon"
_UNARMED = {"boxing", "brawling", "judo", "karate", "sumo-wrestling", "wrestling"}

BUILT_IN: dict[str, tuple[Technique, ...]] = {
    "jump-kick": (
        Technique("jump-kick", -4, ("Karate",), ("committed",), True, "kick", adds=1, steps=2, balance=0),
        Technique(
            "jump-kick",
            -4,
            ("Karate",),
            ("all-out",),
            True,
            "kick",
            adds=2,
            per_die=1,
            parried=-2,
            run_up=True,
            balance=-4,
            overreach=True,
        ),
    ),
    "whirlwind-attack": (
        Technique(
            "whirlwind-attack",
            -5,
            ("Boxing", "Karate", ANY_WEAPON),
            ("all-out",),
            True,
            steps=0,
            sweep=True,
            cinematic=True,
        ),
    ),
}


# Techniques whose figures are a rule's numbers, as those stand in the fight. Nothing else of it is read.
BY_THE_RULES: Hook[[State], Iterable[Technique]] = Hook()


# Names of techniques that have no form, and are reworded into a verb or an option.
SPELLED: Hook[[], Iterable[str]] = Hook()


def known(state: State) -> dict[str, tuple[Technique, ...]]:
    # Whoever is watching which numbers are read must see them read each time.
    build = _by_the_rules.__wrapped__ if LENS.get() else _by_the_rules
    return BUILT_IN | build(state.house) | long_known(state)


@lru_cache(maxsize=8)
def _by_the_rules(house: FrozenMap[str, FrozenMap[str, float]]) -> dict[str, tuple[Technique, ...]]:
    state = State(house=house)
    found: dict[str, tuple[Technique, ...]] = {}
    for more in BY_THE_RULES.each(state):
        for form in more(state):
            found[form.name] = (*found.get(form.name, ()), form)
    return found


def names(state: State) -> list[str]:
    """All that `technique=` takes."""
    return list(dict.fromkeys((*known(state), *(name for more in SPELLED.each(state) for name in more()))))


def long_known(state: State) -> dict[str, tuple[Technique, ...]]:
    """Those that a short form means first, so that a later technique never makes one ambiguous."""
    of_packs = {name: forms for more in hooks.TECHNIQUES.each(state) for name, forms in more().items()}
    return {**BUILT_IN, **of_packs, **state.techniques}


def open_to_forms(state: State) -> dict[str, tuple[Technique, ...]]:
    """Those to which a `technique` line adds a form. It replaces any other."""
    return {**BUILT_IN, **state.techniques}


def studied(state: State, fighter: Fighter) -> list[Technique]:
    """Every form of the techniques that the fighter has learned."""
    titles = {skill.partition("-(")[0] for skill in fighter.skills}
    titles |= {slug(LEARNABLE[title].name) for title in titles if title in LEARNABLE}
    return [form for name, forms in known(state).items() if name in titles for form in forms]


def technique_for(state: State, name: str, maneuver: str) -> Technique | None:
    if not name:
        return None
    forms = known(state).get(name, ())
    return next(
        (form for form in forms if maneuver in form.maneuvers or not form.maneuvers),
        forms[0] if forms else None,
    )


def choose(r: Referee, name: str, maneuver: str, option: str) -> Technique | None:
    form = technique_for(r.state, name, maneuver)
    if form is None:
        if name:
            r.stop(MANEUVER, f"There is no technique {name} in this fight.")
        return None
    if form.maneuvers and maneuver not in form.maneuvers:
        allowed = " or ".join(each for other in known(r.state)[name] for each in other.maneuvers)
        r.refuse(MANEUVER, f"{name} goes with {allowed}, not {maneuver}.")
    elif form.exclusive and option:
        r.refuse(
            EXCLUSIVE,
            f"{name} is itself the option, so it cannot also be {option}. Write a bare `{maneuver}`.",
        )
    if form.cinematic and not CINEMATIC_ON.on(r.state):
        r.refuse(CINEMATIC, f"{name} is cinematic, and this fight is not.")
    return form


def level(r: Referee, fighter: Fighter, form: Technique, item: Item, score: Score) -> Score:
    """From the plain attack's score: the technique's penalty, less whatever has been bought off."""
    if form.weapon and form.weapon not in (item.name, slug(item.gear.name)):
        r.refuse(LEVEL, f"{form.name} is made with the {form.weapon}, not the {item.title}.")
    if form.skills:
        score = _from_its_skills(r, fighter, form, item, score)
    check_master(r, fighter, form, item)
    if form.untrained is not None and is_untrained(fighter, form):
        return score.plus([LEVEL(form.untrained, f"{form.name}, untrained")])
    return score.plus([LEVEL(_against_skill(fighter, form, score), form.name)])


def check_master(r: Referee, fighter: Fighter, form: Technique, item: Item) -> None:
    trained = level_of(r.state, fighter, "trained-by-a-master")
    if form.master and not (trained or covers(r.state, fighter, "weapon-master", item)):
        r.refuse(CINEMATIC, f"{form.name} needs Trained by a Master or Weapon Master.")


def _against_skill(fighter: Fighter, form: Technique, skill: Score) -> int:
    named = LEARNABLE.get(form.name)
    learned = named.learned(fighter, skill.label) if named else learned_level(fighter, form.name, skill.label)
    return relative(learned, skill.base, form.default, form.cap)


def is_untrained(fighter: Fighter, form: Technique) -> bool:
    return form.untrained is not None and not any(slug(skill) in fighter.skills for skill in form.skills)


def kicking(fighter: Fighter, penalty: int) -> int | None:
    """The level of Kicking, for someone who has learned it."""
    skills = [
        best_of(fighter, name)
        for name in (*KICKING.skills, "DX")
        if name == "DX" or slug(name) in fighter.skills
    ]
    learned = [(skill.base, KICKING.learned(fighter, skill.label)) for skill in skills[:-1] or skills]
    return max(
        (base + relative(level, base, -penalty) for base, level in learned if level is not None), default=None
    )


def _from_its_skills(r: Referee, fighter: Fighter, form: Technique, item: Item, score: Score) -> Score:
    if is_untrained(fighter, form):
        return best_of(fighter, "DX").plus(score.modifiers)
    if item.gear.natural:
        suited = _UNARMED - {"boxing"} if item.name == "kick" else _UNARMED
        names = [skill for skill in form.skills if form.weapon or slug(skill) in suited]
        if skills := [best_of(fighter, name) for name in names if slug(name) in fighter.skills]:
            best = max(skills, key=lambda skill: skill.base + _against_skill(fighter, form, skill))
            return best.plus(score.modifiers)
    elif {ANY_WEAPON, slug(score.label), armory.family(score.label)} & set(map(slug, form.skills)):
        return score
    needed = " or ".join("a weapon skill" if skill == ANY_WEAPON else skill for skill in form.skills)
    r.refuse(LEVEL, f"{form.name} needs {needed}, used with the right weapon.")
    return score
