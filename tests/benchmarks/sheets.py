"""Four kinds of fighter, as GCS files the size of a campaign's: some 25 skills, 20 traits and 25 things."""

import json

ATTRIBUTES = {"st": 12, "dx": 13, "iq": 11, "ht": 12, "will": 11, "per": 12, "hp": 14, "fp": 12}
SKILLS = (
    "Acrobatics,Area Knowledge,Armoury,Brawling,Camouflage,Carousing,Climbing,Cooking,First Aid,Gambling,"
    "Hiking,Intimidation,Jumping,Knife,Leadership,Observation,Riding,Stealth,Survival,Swimming,Tactics,"
    "Tracking,Wrestling"
)
TRAITS = (
    "Combat Reflexes,Fit,Absolute Direction,Acute Hearing,Charisma,Code of Honor,Curious,Fearlessness,"
    "Honesty,Light Sleeper,Overconfidence,Rapid Healing,Reputation,Sense of Duty,Stubbornness,Wealth,"
    "Hums on watch,Counts stairs,Dislikes boats"
)
BAGGAGE = "Bedroll,Bandages,Canteen,Candle,Chalk,Cord,Dice,Flint,Needle,Pouch,Rations,Soap,Spoon,Whetstone"
ARMOR = {
    "Helmet": (4, "skull"),
    "Collar": (2, "neck"),
    "Mail Vest": (4, "torso", "vitals"),
    "Skirt": (2, "groin"),
    "Sleeves": (2, "arm"),
    "Gloves": (1, "hand"),
    "Leggings": (2, "leg"),
    "Boots": (2, "foot"),
}


def _mode(usage, skill, base, adds, kind, **more):
    damage = {"type": kind, "st": base, "base": str(adds)}
    return {"usage": usage, "damage": damage, "defaults": [{"type": "skill", "name": skill}], **more}


def _thing(name, pounds, *modes, quantity=1, features=()):
    listed = {"description": name, "quantity": quantity, "equipped": True, "base_weight": f"{pounds} lb"}
    return {**listed, "weapons": [{"id": "w", **mode} for mode in modes], "features": features}


def _blade(name, skill, pounds, reach, quantity=1):
    swing = _mode("Swung", skill, "sw", 1, "cut", reach=reach, parry="0")
    thrust = _mode("Thrust", skill, "thr", 1, "imp", reach=reach, parry="0")
    return _thing(name, pounds, swing, thrust, quantity=quantity)


_DB = [{"type": "attribute_bonus", "attribute": each, "amount": 2} for each in ("dodge", "parry", "block")]
_SHIELD = _thing("Shield", 8, _mode("Bash", "Shield", "thr", 0, "cr", reach="1", block="0"), features=_DB)
_SPEAR = _thing("Spear", 4, _mode("Thrust", "Spear", "thr", 2, "imp", reach="1", parry="0"))
_SHOT = {"id": "W", "accuracy": "2", "range": "x15/x20", "rate_of_fire": "1", "shots": "6(3)", "bulk": "-4"}
_CROSSBOW = _thing("Repeater", 6, _mode("Shoot", "Crossbow", "thr", 3, "imp", **_SHOT))

# What each holds, and the skills for it.
KINDS = {
    "knight": ([_blade("Broadsword", "Broadsword", 3, "1"), _SHIELD], ("Broadsword", "Shield")),
    "guard": ([_SPEAR, _SHIELD], ("Spear", "Shield")),
    "duelist": ([_blade("Saber", "Saber", 2, "1")], ("Saber", "Karate", "Judo")),
    "archer": ([_CROSSBOW], ("Crossbow",)),
}


def write_sheet(folder, kind):
    """The file, and the names of what the fighter starts with in hand."""
    held, trained = KINDS[kind]
    worn = [
        _thing(name, 1, features=[{"type": "dr_bonus", "locations": parts, "amount": dr}])
        for name, (dr, *parts) in ARMOR.items()
    ]
    levels = dict.fromkeys(SKILLS.split(","), 12) | dict.fromkeys(trained, 16)
    parts = [{"id": part, "calc": {"dr": {"all": dr}}} for dr, *parts in ARMOR.values() for part in parts]
    sheet = {
        "version": 5,
        "id": "A",
        "profile": {"name": kind},
        "settings": {"body_type": {"name": "Humanoid", "locations": parts}},
        "attributes": [{"attr_id": name, "calc": {"value": value}} for name, value in ATTRIBUTES.items()],
        "traits": [{"id": "t", "name": name} for name in TRAITS.split(",")],
        "skills": [{"id": "s", "name": name, "calc": {"level": level}} for name, level in levels.items()],
        "equipment": [
            *held,
            _blade("Knife", "Knife", 1, "C,1", quantity=2),
            *worn,
            *(_thing(name, 0.1) for name in BAGGAGE.split(",")),
        ],
    }
    path = folder / f"{kind}.gcs"
    path.write_text(json.dumps(sheet))
    return path, [thing["description"].lower() for thing in held]
