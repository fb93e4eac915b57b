"""What the GM looks up about one fighter: defenses as they stand now, DR, skills and techniques."""

from fightlog.engine.kernel.paths import FIGHTER
from fightlog.engine.rules.attack import techniques
from fightlog.engine.rules.basics import wielding
from fightlog.engine.rules.gm.value_paths import ITEM
from fightlog.engine.rules.injury import locations
from fightlog.engine.rules.injury.armor import layers, natural_dr
from fightlog.engine.rules.injury.tolerance import part_struck
from fightlog.events.freezing import frozen
from fightlog.events.gear import DamageType
from fightlog.projections.state import Fighter, Item, State


@frozen
class Profile:
    """Parries and blocks are by what makes them, and list only those that can be made now."""

    dodge: int
    parries: dict[str, int]
    blocks: dict[str, int]
    dr: dict[str, int]
    skills: dict[str, int]
    techniques: dict[str, int]


def profile_of(state: State, who: str) -> Profile:
    fighter, known = state.fighters[who], techniques.known(state)
    held = state.held_by(fighter)
    bare = [wielding.limb(state, fighter, "punch")] if wielding.free_hands(state, fighter) else []
    levels = dict(sorted(fighter.skills.items()))
    learned = {name: level for name, level in levels.items() if name.partition("-(")[0] in known}
    dodge = FIGHTER["dodge"].get(state, fighter)
    assert isinstance(dodge, int)
    return Profile(
        dodge,
        _scores("parry", state, fighter, [*held, *bare]),
        _scores("block", state, fighter, held),
        _dr(state, fighter),
        {name: level for name, level in levels.items() if name not in learned},
        learned,
    )


def _scores(defense: str, state: State, fighter: Fighter, items: list[Item]) -> dict[str, int]:
    def label(item: Item) -> str:
        is_twin = sum(other.title == item.title for other in items) > 1
        return (
            "bare hand" if not item.hands else f"{item.title} ({item.hands} hand)" if is_twin else item.title
        )

    scores = {label(item): ITEM[defense].get(state, fighter, item) for item in items}
    return {name: score for name, score in scores.items() if isinstance(score, int)}


def _dr(state: State, fighter: Fighter) -> dict[str, int]:
    """Natural DR, armor and the skull's bone together."""

    def total(location: str, against: DamageType | None) -> int:
        part = part_struck(fighter, locations.part_of(location))
        return max(0, sum(each.dr for each in layers(state, fighter, location, part, against)))

    armored = {
        each.location + (f" against {each.against}" if each.against else ""): total(
            each.location, each.against
        )
        for each in fighter.armor
    }
    return {"skull": total("skull", None), **armored, "elsewhere": natural_dr(state, fighter)[0]}
