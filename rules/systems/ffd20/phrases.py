"""The words that rules text uses for the values in the content's data."""

WHO = {
    "self": "the user",
    "ally": "one ally or the user",
    "allies": "each ally",
    "party": "the user's whole side",
    "companion": "the user's companion",
    "foes": "each foe",
    "victim": "whoever was hit",
    "near": "each foe in melee with the user",
}
LENT = {
    "each ally": "each of its allies",
    "each foe": "each of its foes",
    "an ally": "one of its allies",
    "user": "bearer",
    "the target": "the bearer's target",
    "felling a foe": "felling one of its foes",
    "their next": "its next",
}
WHEN = {
    "advantage": "with combat advantage",
    "charging": "on a charge",
    "airborne": "while airborne",
    "first-round": "in the first round",
    "lone-target": "against a single target",
    "out-of-turn": "on someone else's turn",
    "critical": "on a critical hit",
    "new-element": "with an element other than the last one used",
    "same-element": "with the same element as the last one used",
    "self-bloodied": "while bloodied",
    "self-healthy": "while not bloodied",
    "self-bolstered": "while the user has temporary hit points",
    "self-focused": "while the user has focus",
    "target-bloodied": "against a bloodied target",
    "target-healthy": "against a target that is not bloodied",
    "target-down": "with the target at 0 hit points or less",
    "target-marked": "against a target that the user marked",
    "target-quarry": "against the user's quarry",
    "target-hindered": "against a slowed, immobilized, restrained or prone target",
    "target-suffering": "against a target taking ongoing damage",
    "target-reeling": "against a blinded, dazed, stunned or weakened target",
    "target-flanked": "against a target in melee with an ally",
    "target-weak": "against a target vulnerable to the damage",
}
ON = {
    "attack": "on any {}attack",
    "hit": "on any {}hit",
    "critical": "on a critical {}hit",
    "miss": "on any {}miss",
    "struck": "when hit by any {}attack",
    "dodged": "when missed by any {}attack",
    "defied": "when a foe that the user marked makes any {}attack that leaves the user out",
    "ally-struck": "when an ally is hit by any {}attack",
    "ally-falls": "when an ally is felled by any {}attack",
    "provoked": "when a foe in melee with the user moves away or shoots",
    "heal": "on healing a target with a power",
    "falls": "on dropping to 0 hit points",
    "saved": "on a successful saving throw",
    "turn-end": "as the user's turn ends",
    "kill": "on felling a foe with any {}attack",
    "bloodied": "when first bloodied",
    "second-wind": "on taking a second wind",
    "action-point": "on spending an action point",
    "battle-start": "as the battle starts",
    "turn-start": "as the user's turn starts",
}
PLAIN = {
    "save": "rolls a saving throw against each effect that one can end",
    "scan": "has its numbers revealed",
    "dispel": "loses its focus, bonuses and other helpful effects",
    "fall": "drops to 0 hit points",
    "drain": "heals half the damage dealt",
    "strike": "may make a free basic attack",
}
SHOVES = {"push": "is pushed", "pull": "is pulled", "slide": "is slid", "shift": "may shift"}
SHOVES["teleport"] = "may teleport"
SPARING = {True: "its area spares allies", False: "its area hits allies too"}
AFFECTED = {"foes": "foe", "allies": "ally", "all": "creature"}
STATS = {"defenses": "all defences", "ac": "AC", "saves": "saving throws"}
STATS |= {each: each.capitalize() for each in ("fortitude", "reflex", "will")}
FRIENDS = {"friend": "an ally or the user", "other-friend": "an ally"}
REQUIREMENTS = {"bloodied": "the user is bloodied", "advantage": "combat advantage"}
ANSWERS = ("struck", "dodged", "defied", "ally-struck", "ally-falls")
TIMES = {1: "", 2: "twice", 3: "three times", 4: "four times"}
