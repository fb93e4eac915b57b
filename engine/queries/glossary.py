"""What the options of the longest verbs mean, for `help VERB` and the rule index."""

MEANINGS: dict[str, dict[str, str]] = {
    "fighter": {
        "ST= DX= IQ= HT=": "Each is 10 if unsaid.",
        "Will= Per= HP= FP= Speed= Move=": "They follow from the attributes if unsaid.",
        "from=": "A character file, or an earlier log.",
        "side= at= facing=": "A fighter with no side is alone on one of their own name.",
        "count= hold= mook": "A numbered crowd; what each holds; out at 0 HP, with no HT rolls.",
        "hidden": "Other sides see nothing of them.",
        "DR= SM= body= legs= left-handed female": "Natural DR, size, and the body that takes the hits.",
        "load= lift= thrust= swing= dodge-bonus= parry-bonus= block-bonus=": "What a sheet usually says.",
    },
    "weapon": {
        "weight= db= quality= material=": "Of the whole item.",
        "fast-draw= natural": "Its Fast-Draw specialty; it is always ready.",
        "mode= skill= damage= type= reach= parry= ST= sticks": "One mode. In ST=, * is † and ** is ‡.",
        "thrown acc= range= rof= rcl= shots= reload= one-by-one bulk= pellets= rated-st= min-range=": (
            "A ranged mode. range=x15/x20 is in multiples of ST."
        ),
        "explosive fragments= cone= area=": 'What it catches besides its target. Or damage="4d cr ex [2d]".',
        "follow-up= poison= linked= affliction=": 'What a hit carries: damage, as "2d tox", or a condition.',
        "resisted-by= delay= interval= cycles=": "How that is resisted, as HT-2, and its timing in seconds.",
        "note=": "Shown to the GM when it hits.",
        "costs-fp=": "Each attack tires the attacker.",
        "ignore-dr tight-beam double-knockback no-knockback": (
            "The last two are also dkb and nkb in the damage. ignore-dr serves afflictions too."
        ),
        "new add": "Start the weapon afresh; add the mode even if one like it exists.",
        "bonus= parry-bonus= default= saved= saved-type= count=": "What a sheet saved of a fighter's own.",
    },
    "technique": {
        "default= cap=": "Its penalty from the skill, and the most that it can add.",
        "skills= weapon=": "The skills that it works with, and the weapon that it uses.",
        "maneuvers= exclusive": "Where it can be used, and whether it is that maneuver's option.",
        "adds= per-die= parried=": "Extra damage, the better of the two; the modifier to parry it.",
        "steps= run-up": "Its steps; half Move forward first.",
        "balance= overreach": "The DX modifier not to fall after a miss; the same roll after a defense too.",
        "close needs= aimed=": "Reach C; where the foe must be; the modifier for a chosen location.",
        "limb= fragile helm=": "What strikes; any DR hurts it; extra damage for skull armor.",
        "held= exposed=": "A held foe's modifier to defend, and the part that is then at no penalty.",
        "guard= jars=": "The modifier to your defenses, and to the foe's later parries.",
        "stumble spinning": "A miss risks your retreat; a contest comes first.",
        "untrained= untrained-adds=": "Its default from DX, and its damage, with none of its skills.",
        "lands=": "Makes it a hold or throw, and says what its hit does.",
        "contest= free-contest": (
            "What the same line does to a held foe: the margin or a swing as damage, or a fall; "
            "that takes no maneuver."
        ),
        "follows= held-parts= free-hands= both-hands": (
            "What it needs. The first part is the default, and both-hands is for a weapon."
        ),
        "aiming= from-front=": "Its share of the location's penalty; the modifier except from behind.",
        "secure= wears-down= victim-defends= hinders=": (
            "Modifiers while held: against breaking free, to each later try, to defend, and to both DXs."
        ),
        "chokes": "The hold costs its victim FP.",
        "muscle= one-handed= on-torso=": "Modifiers to the contest.",
        "sweep cinematic master": "One blow at each adjacent foe; needs `set cinematic on`; needs a master.",
    },
    "condition": {
        "attack= defense= dodge= parry= block= Move=": "Modifies that.",
        "ST= DX= IQ= HT= Will= Per= skills= Broadsword=": (
            "Modifies rolls against that attribute or skill. DX covers attacks and most skills, and IQ "
            "covers Will and Per. Only a skill changes a defense, and none changes damage."
        ),
        "damage= fatigue= heal=": "Comes as the bearer's turn starts, and at rest.",
        "type= ignore-dr": "Damage meets DR only with a type other than tox or fat, and without ignore-dr.",
        "delay= interval= cycles=": "Seconds before it comes and between, and how many times.",
        "resisted-by=": "Rolled each cycle, or once if nothing recurs. Success ends it.",
        "unable falls obvious": "No actions; a fall; foes see its name.",
    },
    "attack": {
        "with= mode= technique=": "An item, punch or kick; one of its modes; a strike, hold or throw.",
        "hands=": "The hands of a grapple, or which of twin weapons.",
        "location= chinks item=": "A part such as neck or left-arm, or random, or weapon and which one.",
        "all-out= committed= defensive= move-and-attack": "The maneuver, if it is no plain Attack.",
        "path= to= facing= after= crouch flying": "Movement before it, or with after= a step after it.",
        "posture= dive= fall= toward=": "A change of posture that goes with it.",
        "yards= closer= away= height=": "Movement with no map, and the height of a flier.",
        "acrobatic= gap stunts= span= evade=": (
            "A stunt on the way: gap and stunts= go with a vault or dive, and span= with a swing. "
            "evade goes through a foe's hex."
        ),
        "deceptive= telegraphic tip-slash butt rapid-strike= shots= stop-hit": "The options of those names.",
        "counterattack close-combat shield-rush": "The techniques of those names.",
        "then= attacks= counter-clockwise": (
            'Several attacks resolve one at a time, at one target unless then="Orc2 location=arm" says '
            "otherwise. attacks= makes fewer, and counter-clockwise turns a sweep about."
        ),
        "dual-weapon": "One attack with each hand. then= gives the second one's target or mode.",
        "beat= ruse defensive-feint": "Kinds of feint, also with all-out=feint.",
        "mighty flurry giant-step great-lunge heroic-charge": "Extra effort.",
        "power-blow=": "Doubles ST for the blow, or triples it, on a roll of that skill.",
        "at= spot also=": "For a blast, cone or area: a hex; the target's feet; who else is near, as Bram:2.",
        "through-cover": "Shoot at what cover hides.",
        "range= speed= arc= wild-swing bad-footing": "What a map would show, and the target's speed.",
        "sprawl bane=": "The foe sprawls against a takedown; the blow is of what they are vulnerable to.",
    },
}
