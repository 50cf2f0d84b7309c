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
MAKES = {"zone": "creates", "aura": "gains", "wall": "raises"}
# How a lent trigger names its bearer, at first and from then on.
BEARERS = {
    "ally": ("the chosen ally", "that ally"),
    "allies": ("an ally", "that ally"),
    "party": ("anyone on the user's side", "that combatant"),
    "companion": ("the user's companion", "the companion"),
    "foes": ("a foe", "that foe"),
    "near": ("a foe now in melee with the user", "that foe"),
}
# A trigger's words, from the side of a bearer who is not the power's user.
LENT = {
    "each ally": "each of its allies",
    "each foe": "each of its foes",
    "an ally": "one of its allies",
    "fells a foe": "fells one of its foes",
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
# The same circumstances as clauses, to follow "if".
IF = {
    "advantage": "the user has combat advantage",
    "charging": "the user is charging",
    "airborne": "the user is airborne",
    "first-round": "it is the first round",
    "lone-target": "there is only one target",
    "out-of-turn": "it is someone else's turn",
    "critical": "the hit is critical",
    "new-element": "the element is not the last one used",
    "same-element": "the element is the last one used",
    "self-bloodied": "the user is bloodied",
    "self-healthy": "the user is not bloodied",
    "self-bolstered": "the user has temporary hit points",
    "self-focused": "the user has focus",
    "target-bloodied": "the target is bloodied",
    "target-healthy": "the target is not bloodied",
    "target-down": "the target is at 0 hit points or less",
    "target-marked": "the target is marked by the user",
    "target-quarry": "the target is the user's quarry",
    "target-hindered": "the target is slowed, immobilized, restrained or prone",
    "target-suffering": "the target is taking ongoing damage",
    "target-reeling": "the target is blinded, dazed, stunned or weakened",
    "target-flanked": "the target is in melee with an ally",
    "target-weak": "the target is vulnerable to the damage",
}
# Clauses to follow "when". The gap is for the kind of attack.
ON = {
    "attack": "the user makes {}",
    "hit": "the user hits with {}",
    "critical": "the user scores a critical hit with {}",
    "miss": "the user misses with {}",
    "struck": "the user is hit by {}",
    "dodged": "the user is missed by {}",
    "defied": "a foe marked by the user makes {} that leaves the user out",
    "ally-struck": "an ally is hit by {}",
    "ally-falls": "an ally is felled by {}",
    "provoked": "a foe in melee with the user moves away or shoots",
    "heal": "the user heals someone with a power",
    "falls": "the user drops to 0 hit points",
    "saved": "the user succeeds on a saving throw",
    "turn-end": "the user ends a turn",
    "kill": "the user fells a foe with {}",
    "bloodied": "the user is first bloodied",
    "second-wind": "the user takes a second wind",
    "action-point": "the user spends an action point",
    "battle-start": "the battle starts",
    "turn-start": "the user starts a turn",
}
ONLY_ONCE = ("bloodied", "battle-start")
SUFFERED = {"asleep": "put to sleep", "prone": "knocked prone", "berserk": "sent berserk"}
SUFFERED |= {"unconscious": "knocked unconscious", "quarry": "hunted as quarry"}
PLAIN = {
    "save": "rolls a saving throw against each effect that a save can end",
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
ANSWERS = ("struck", "dodged", "defied", "ally-struck", "ally-falls")
