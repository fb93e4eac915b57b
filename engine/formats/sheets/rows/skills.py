"""A character's skills, and which of them a weapon uses."""

from collections.abc import Mapping

from fightlog.engine.formats.sheets.rows.node import Node
from fightlog.engine.formats.sheets.text import shorten
from fightlog.events.words import slug


def _title(name: str, specialty: str) -> str:
    return shorten(f"{name} ({specialty})") if specialty else name


def read_skills(document: Node, left_out: list[str]) -> tuple[dict[str, int], dict[str, str]]:
    """The levels, and for each technique among them the skill that it was learned for."""
    skills: dict[str, int] = {}
    bases: dict[str, str] = {}
    spellings: dict[str, str] = {}

    def learn(name: str, level: int) -> None:
        name = spellings.setdefault(slug(name), name)
        skills[name] = max(level, skills.get(name, level))

    for row in document.walk("skills"):
        if row.is_container or not row.name():
            continue
        name = _title(row.name(), row.name("specialization"))
        if slug(name) in spellings and row["default"]:  # One technique, learned for a second skill.
            name = _title(name, row.fill(row["default"].text("name")))
        level = row["calc"].integer("level")
        if level <= 0:
            left_out.append(f"The skill {name} has no level on the sheet.")
            continue
        learn(name, level)
        if default := row["default"]:
            # One that defaults from an attribute is tied to no skill.
            from_a_skill = default.text("type").lower() in ("skill", "parry", "block")
            bases[spellings[slug(name)]] = _named(default, row) if from_a_skill else ""
        if slug(row.name()) == "shield":
            learn("Shield", level)
    return skills, bases


class Training:
    """Skills and attributes, looked up as a weapon's defaults name them. A library's is empty."""

    def __init__(self, skills: Mapping[str, int], attributes: Mapping[str, int]) -> None:
        self._attributes = attributes
        self._skills: dict[str, tuple[str, int]] = {}
        # A default that names no specialty is met by the best one.
        for name, level in sorted(skills.items(), key=lambda skill: skill[1]):
            self._skills[slug(name.partition(" (")[0])] = name, level
        self._skills.update({slug(name): (name, level) for name, level in skills.items()})

    def level(self, skill: str) -> int | None:
        if skill == "DX":
            return self._attributes.get("dx")
        return self._skills.get(slug(skill), (skill, None))[1]

    def best_default(self, weapon: Node, owner: Node) -> int | None:
        """The level that GCS would have saved, before bonuses and any penalty for ST."""
        levels = []
        for default in weapon.rows("defaults"):
            kind = default.text("type").lower()
            level = self.level(_named(default, owner)) if kind == "skill" else self._attributes.get(kind)
            if level is not None:
                levels.append(level + default.integer("modifier"))
        return max(levels, default=None)

    def skill_for(self, weapon: Node, owner: Node, *, natural: bool, two_handed: bool) -> tuple[str, int]:
        """The weapon's skill and its modifier. No field names it: it is the least penalized default."""
        options: list[tuple[str, int]] = []
        for default in weapon.rows("defaults"):
            name = _named(default, owner)
            # A wildcard or the Kicking technique raises the level, but is not what the attack is made with.
            if default.text("type").lower() == "skill" and name and "!" not in name and name != "Kicking":
                name = "Shield" if slug(name.partition(" (")[0]) == "shield" else name
                options.append((self._skills.get(slug(name), (name, 0))[0], default.integer("modifier")))
        if natural or not options:
            by_dx = [row for row in weapon.rows("defaults") if row.text("type").lower() == "dx"]
            known = [option for option in options if self.level(option[0]) is not None]
            known.append(("DX", by_dx[0].integer("modifier") if by_dx else 0))
            return max(known, key=lambda option: (self.level(option[0]) or 0) + option[1])
        return max(
            options,
            key=lambda option: (
                option[1],
                option[0].startswith("Two-Handed") == two_handed,
                self.level(option[0]) or 0,
                option[0] == "Brawling",
            ),
        )


def _named(default: Node, owner: Node) -> str:
    name = owner.fill(default.text("name"))
    return _title(name, owner.fill(default.text("specialization"))) if slug(name) else ""
