"""Which icon goes beside a word of the games. The icons are drawn in `static/icons.svg`."""

import re

_WORDS = {
    # Elements
    "fire": "fire burning",
    "ice": "ice cold",
    "lightning": "lightning thunder shock",
    "water": "water",
    "wind": "wind",
    "earth": "earth",
    "holy": "holy blessed",
    "dark": "shadow cursed",
    "poison": "poison poisoned acid corroded",
    "psychic": "mind psionic",
    "force": "sound",
    # Conditions
    "bloodied": "bloodied",
    "marked": "marked quarry",
    "down": "down dying dead unconscious",
    "sleep": "sleep asleep",
    "blind": "blind blinded",
    "silence": "silence silenced",
    "stun": "dazed stunned surprised",
    "slow": "slow slowed",
    "haste": "haste hasted quickened",
    "confused": "confused berserk",
    "petrified": "petrified",
    "prone": "prone helpless",
    "held": "bind bound immobilized restrained paralysed grabbed",
    "weak": "weakened weakness drained",
    "regen": "regen regenerating regeneration",
    "shield": "shield shielded protect shell warded covered",
    "fear": "afraid",
    "airborne": "airborne",
    "hidden": "hidden unseen invisible concealed lurking",
    "boon": "aura sharpened mighty empowered resolute defiant forewarned",
    "bane": "exposed vulnerable",
    # Items
    "sword": "weapon weapons sword longsword greatsword katana rapier gunblade",
    "dagger": "dagger knife",
    "axe": "axe battleaxe greataxe handaxe",
    "spear": "spear lance javelin halberd",
    "hammer": "hammer warhammer mace club",
    "staff": "staff quarterstaff rod wand implement",
    "bow": "bow longbow shortbow crossbow",
    "gun": "gun pistol rifle shotgun",
    "fist": "fist unarmed",
    "armour": "armour mail robe",
    "ring": "ring accessory charm amulet",
    "potion": "potion consumable ether elixir antidote remedy phoenix",
    "scroll": "scroll",
    "item": "item items supply supplies",
    # Actions
    "attack": "attack attacks fight melee",
    "ranged": "ranged thrown",
    "magic": "magic spell spells powers",
    "skill": "ability abilities",
    "summon": "gf summon",
    "limit": "limit overdrive",
    "draw": "draw",
    "move": "move walk shift",
    "run": "run charge",
    "flee": "flee",
    "guard": "guard guarding defend parry parrying",
    "heal": "heal healing cure",
    "steal": "steal",
    "wait": "wait delay",
    "more": "other more",
}
ICONS = {word: icon for icon, words in _WORDS.items() for word in words.split()}


def icon_for(text: str) -> str:
    """The icon of the first word that has one, or nothing."""
    return next((ICONS[word] for word in re.findall(r"\w+", text.lower()) if word in ICONS), "")
