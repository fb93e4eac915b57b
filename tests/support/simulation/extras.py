"""What a campaign adds to a plain table: house rules, conditions, spells, monsters, ambushes and a map."""

from fightlog.engine.commands.body_plans import PLANS
from fightlog.engine.commands.maps import LayMap
from fightlog.engine.commands.quoting import quote
from fightlog.engine.formats.maps import read_map
from fightlog.engine.kernel.rulebook import RULES

from support.maps import vtt
from support.paths import FIXTURES, IMPORTS, SAMPLES, SHEETS

CHARACTERS = sorted(
    path
    for folder in (SHEETS, FIXTURES, SAMPLES / "characters", IMPORTS / "foundry")
    for path in folder.rglob("*")
    if path.suffix in (".gcs", ".gca5", ".json") and path.parent.name != "logs"
)
CONDITIONS = (
    "condition venom DX=-2 damage=1d type=tox resisted-by=HT-2 delay=2 interval=2 cycles=3",
    "condition asleep unable falls resisted-by=Will",
    "condition hasted Move=2 dodge=1 heal=1",
)
SPELLS = (
    "Sleep 15 cost=2 duration=3 maintain=1 resisted-by=HT condition=asleep",
    "Haste 16 cost=1 time=2 duration=60 maintain=Same condition=hasted concentration",
    "Fireball 15 class=Missile cost=1-Magery damage=1d type=burn acc=1 range=25/50 explosive",
    "Wither 14 class=Melee cost=1-3 damage=1d type=tox ignore-dr",
    "Stench 15 class=Area cost=1 resisted-by=HT damage=2 type=tox",
    "Sidestep 16 class=Blocking cost=1",
    "Mend 14 cost=1-3 heal=1",
)
MONSTROUS = (
    *("Flight", "Regeneration (Extreme)", "Injury Tolerance (Diffuse)", "Injury Tolerance (Homogenous)"),
    *("Supernatural Durability", "Unkillable", "Extra Attack", "Altered Time Rate", "Fragile (Combustible)"),
)
CLAWS = 'weapon claws mode=swing skill=Brawling damage=sw+2 type=cut reach=C-3 follow-up="1d tox"'


def house_rule(rng):
    rule = rng.choice([rule for rule in RULES.values() if rule.numbers])
    name, number = rng.choice(list(rule.named.items()))
    values = (number.least, number.default + 1, number.most, "default")
    return f"house {rule.id} {rng.choice([*(f'{name}={value}' for value in values), 'off', 'on'])}"


def lines(rng, state):
    """For a table that is ready to begin. The rules may turn some of them down."""
    names = [quote(name) for name in state.fighters]
    mapped = any(fighter.at for fighter in state.fighters.values())
    yield from (house_rule(rng) for _ in range(rng.choice((0, 0, 2, 6))))
    yield from CONDITIONS
    if rng.random() < 0.4:
        yield "pack spells"
        yield f"{(caster := rng.choice(names))} trait Magery 3"
        yield from (f"{caster} spell {spell}" for spell in SPELLS)
    if rng.random() < 0.5:
        yield from _monster(rng, "at=-3,4 facing=ne" * mapped)
    if rng.random() < 0.5:
        yield f"fighter Guest from={quote(str(rng.choice(CHARACTERS)))} side=red {'at=3,1' * mapped}"
    if rng.random() < 0.4:
        yield f"fighter Lurker hidden side=blue hold=shortsword {'at=-1,0' * mapped}"
    if rng.random() < 0.3:
        yield f"gm afflict {rng.choice(names)} {rng.choice(CONDITIONS).split()[1]}"
    if rng.random() < 0.1:
        yield f"{rng.choice(names)} portrait {quote(str(FIXTURES / 'setup' / 'a-portrait.png'))}"
    if mapped and rng.random() < 0.6:
        yield "terrain door 1,2 0,-1"
    if mapped and rng.random() < 0.3:
        yield LayMap("rooms.uvtt", read_map(vtt(), "rooms.uvtt"), x=-7.0, y=-3.0)


def _monster(rng, where):
    size, strength = rng.choice(((-4, 3), (1, 20), (2, 30), (4, 60), (7, 200)))
    figures = f"SM={size} ST={strength} DR={strength // 8} DX=12 HT=14 body={rng.choice(list(PLANS))}"
    yield CLAWS
    yield f"fighter Beast {figures} side=blue {where}"
    yield "Beast skill Brawling 15"
    yield "Beast hold claws"
    yield from (f'Beast trait "{trait}"' for trait in rng.sample(MONSTROUS, 2))
