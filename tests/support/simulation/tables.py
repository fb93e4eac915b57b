"""Random fights, set up as a GM might."""

from contextlib import suppress
from functools import cache

from fightlog.engine import Fight, Refused, Unreadable
from fightlog.engine.formats.scripts.script import read_script
from fightlog.engine.notation import is_blank
from fightlog.engine.notation.comments import without_comment
from fightlog.engine.queries import reference
from fightlog.engine.rules.basics.armory import STARTERS

from support.paths import ROOT, SHEETS
from support.simulation import extras

FIXTURES = sorted((ROOT / "fixtures").rglob("*.fight"))
NAMES = ("Aiko", "Bram", "Cato", '"Old Mög"', "Mark")
SKILLS = (
    *sorted({mode.skill for gear in STARTERS.values() for mode in gear.modes}),
    *("Evade", "Trip", "Aggressive Parry", "Jumping"),
    *(f"Fast-Draw ({kind})" for kind in ("Knife", "Sword", "Arrow", "Two-Handed Sword", "Shuriken")),
    *("Judo", "Karate", "Wrestling", "Acrobatics", "Guns", "Whirlwind Attack"),
)
TRAITS = (
    *("Combat Reflexes", "Weapon Master", "Heroic Archer", "Ambidexterity", "Extra Attack", "Quick-Sheathe"),
    *("Grip Mastery", "Quick-Swap", "Dual Ready", "High Pain Threshold", "Injury Tolerance (Unliving)"),
)
MASTERS_SKILLS = (
    *("Power Blow", "Kiai", "Push", "Immovable Stance", "Parry Missile Weapons", "Breaking Blow"),
    *("Boxing", "Brawling", "Sumo Wrestling"),
)
STANCE_SKILLS = ("Athletics", "Intuition", "Combat Arts", "Dodge")
RIFLE = "weapon rifle mode=shoot skill=Guns damage=2d type=pi acc=3 range=50/300 rof=3 rcl=2 shots=4 ST=9†"
CIRCUMSTANCES = (
    *("gm", "house", "set", "condition", "distance", "terrain", "weapon"),
    *("trait", "armor", "technique", "body", "part", "door"),
)
SPOTS = ("0,0", "0,1", "1,0", "-1,2", "2,1", "0,4", "1,3")


def setup_lines(rng, stances):
    yield f"seed {rng.randrange(10**6)}"
    yield RIFLE
    if stances:
        yield "set stances on"
    for setting in reference.settings():
        if setting.name.startswith("option.") and setting.default == "off" and rng.random() < 0.2:
            yield f"set {setting.name} on"
    if rng.random() < 0.1:
        yield "library armory.eqp"
    mapped = rng.random() < 0.6
    spots = rng.sample(SPOTS, len(NAMES))
    for index, name in enumerate(rng.sample(NAMES, rng.randint(2, 4))):
        where = f"side={('red', 'blue')[index % 2]}" + (f" at={spots[index]}" if mapped else "")
        yield from _fighter(rng, name, where, stances)
    if mapped:
        yield "terrain wall 2,-1 -1,1"
        yield "terrain bad-footing 0,2 1,1"
    elif rng.random() < 0.5:
        yield f"distance red blue {rng.choice((1, 2, 6))}"
    yield f"place {rng.choice(list(STARTERS))} on={rng.choice(('ground', 'planted', 'table'))}"
    yield "begin"


def _fighter(rng, name, where, stances):
    if rng.random() < 0.1:
        yield f"fighter {name} from={rng.choice(('maren.gcs', 'torvald.gcs', 'clay-sentry.gcs'))} {where}"
    else:
        scores = " ".join(f"{score}={rng.randint(9, 15)}" for score in ("ST", "DX", "HT"))
        yield f"fighter {name} {scores} HP={rng.choice((10, 25, 60))} DR={rng.choice((0, 0, 3))} {where}"
    for skill in rng.sample(SKILLS, 10):
        yield f'{name} skill "{skill}" {rng.randint(11, 18)}'
    for trait in rng.sample(TRAITS, rng.randint(0, 3)):
        yield f'{name} trait "{trait}"'
    if rng.random() < 0.2:
        yield f'{name} trait "Trained by a Master"'
        yield from (f'{name} skill "{skill}" {rng.randint(12, 22)}' for skill in MASTERS_SKILLS)
    if stances:
        yield from (f'{name} skill "{skill}" {rng.randint(1, 4)}' for skill in rng.sample(STANCE_SKILLS, 3))
        yield f"{name} carry food"
        yield f"{name} trait {rng.choice(('Warrior', 'Warrior', 'Luck'))}"
    gear = [*STARTERS, "rifle", "bow", "pick", "broadsword", "rapier"]
    held = rng.choice(gear)
    yield f"{name} hold {held}"
    if held == "bow":
        yield f"{name} carry arrow count=5"
    for item in rng.sample(gear, 2):
        yield f"{name} carry {item} count={rng.choice((1, 1, 3))}"


def set_up(fight: Fight, rng, stances=False, campaign=False):
    for line in setup_lines(rng, stances):
        for extra in extras.lines(rng, fight.state) if campaign and line == "begin" else ():
            with suppress(Refused, Unreadable):
                fight.declare(extra)
        try:
            fight.declare(line, folder=SHEETS)
        except Refused:
            assert " hold " in line or " carry " in line, line
    return fight


def declarations_of(script):
    lines = (without_comment(line).strip() for line in read_script(script) if not is_blank(line))
    return [line for line in lines if not line.startswith("expect")]


@cache
def circumstances():
    """Each line of any fixture that is no turn or answer, with its fighters, for use in another fight."""
    found = {}
    for lines in map(declarations_of, FIXTURES):
        names = [line.split()[1] for line in lines if line.startswith("fighter ")]
        for line in lines:
            first, second, *_ = *line.split(), ""
            if first in CIRCUMSTANCES or (first in names and second in CIRCUMSTANCES):
                found[line] = names
    return list(found.items())


def set_up_as_a_fixture(fight: Fight, rng):
    """Plays one up to `begin`, and returns the rest of its declarations."""
    script = rng.choice(FIXTURES)
    lines = declarations_of(script)
    fight.declare(f"seed {rng.randrange(10**6)}")
    while lines and not fight.state.begun:
        with suppress(Refused):
            fight.declare(lines.pop(0), folder=script.parent)
    return lines
