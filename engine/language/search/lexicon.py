"""English, as far as the search needs it. The words for each command are in its declaration."""

from engine.common.names import FILLERS
from engine.model.lore import GAME_NOUNS


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# They say nothing by themselves, so a result need not account for them.
CHATTER = FILLERS | _words(
    "about again ah all almost already alright also am any are as at away back bad be been being big both but can "
    "cool could currently d did do does down each else even ever every fine first going gonna good got great guess guy "
    "guys had hang has have he hey here him hm hmm how i if into just last let lets like little ll m many maybe me "
    "more much must my need needs nice no now of off oh ok okay old once one only onto or our out over please pls "
    "point points poor quick quickly re really right s same shall she should so some still sure t than thanks that "
    "them then there these they thing think this those time too total ugh uh um up us ve very wait want wants was we "
    "well were what whats when where which while who whole why will would wow yeah yes yet you your "
    "alright anyway anybody anything anymore basically bit carefully closest finally gotta immediately kinda nearest "
    "other per quietly slowly something somebody someone suddenly themselves thats theres together wanna whichever"
)
ASKING = _words("are did does has how is was were what whats when where wheres which who whos whose why will")
OPENINGS = _words("ah and but hang hey hm hmm ok okay on right so uh um wait well")
MAY_ASK = _words("am any anyone anything can could do should would")
REFUSING = _words("dont doesnt never wont cant didnt cannot")
ONESELF = _words("himself herself itself themself themselves self")
IN_PLACE_OF = _words("not of than")
MORE = "add boost bump extra gain get give increase plus raise recover regain restore"
LESS = "burn decrease deduct drain lose lower minus pay reduce remove spend subtract take use"
MONEY = "bribe cost donate earn fee gamble owe pay purse reward spend tip tithe wager"
SO_MANY = {"twice": 2, "couple": 2, "pair": 2, "thrice": 3, "week": 7, "fortnight": 14}
CHIEFS = _words("biggest boss leader strongest")
BIGGEST = CHIEFS | _words("big large largest toughest")
WEAKEST = _words("hurt injured little small smallest weak weakest wounded")
EITHER_SIDE = _words("all them they")
UNITS = _words("hp level pr rounds sp turns xp")
NEW_CLAUSE = _words("because but since so then though until while")
BEFORE_A_NOUN = _words("a an her his is its of the their")
BECOMING = _words("are becomes gets got is now was")
NAMING = _words("called named")
HOW = _words("help how syntax usage")
ROLLED = _words("dice nat natural rolled rolling rolls")
OF_THE_ROOM = _words(
    "behind dc difficulty drop dropped fail fails find found here "
    "loot lying rona room secret succeed trap traps treasure"
)
IN_MANY_NAMES = GAME_NOUNS | {"maze"}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")
POINTING = _words("closest nearest no other that the this").union(ORDINALS, BIGGEST, WEAKEST)  # before "one"

# Other words for things, and for the values that options take.
OTHER_WORDS = {
    "party": "we us they everyone everybody all hero player pc character team group adventurer gang",
    "monsters": "all they them enemy foe baddie bad-guy opponent mob the-rest others survivor",
    "purse": "party we us they them group pool stash kitty fund treasury",
    "bow": "shoot an-arrow loose",
    "hands": "punch kick fist unarmed bare-handed",
    "fallen": "fall trip shove topple knock-on knock-down knock-over stand-up get-up floor",
    "asleep": "sleep wake",
    "sleep": "asleep",
    "burning": "on-fire ablaze",
    "frightened": "afraid fear terrified",
    "flame": "fireball",
    "stealth": "sneak sneaky quiet hide creep",
    "strength": "str strong muscle",
    "quickness": "agility dex dexterity reflex speed",
    "cleverness": "int intelligence smart wits",
    "mother": "mama mom momma mum",
    "courage": "brave bravery",
    "easy": "simple easier",
    "medium": "normal moderate",
    "hard": "difficult tough tricky harder",
    "full": "completely entirely maximum patch-up top-up",
    "hp": "health hit-point life hitpoint",
    "sp": "spell-point mana magic-point",
    "pr": "protection ac armor-class defence defense",
    "xp": "experience exp",
    "max_hp": "max-hp maximum-hp max-health max-hit-point maximum-hit-point",
    "max_sp": "max-sp max-spell-point",
    "weak_to": "weak vulnerable weakness",
    "resists": "resistant immune resistance",
    "name": "rename call",
    "armor": "armour mail chainmail chain-mail plate leather leather-armor breastplate",
    "helm": "helmet",
    "gold": "gp coin money cash gold-piece",
    "draughts": "potion draft elixir pot",
    "potion": "draught",
    "before": "ahead",
    "after": "behind",
    "lan": "phone wifi network tablet mobile",
    "critical": "crit",
    "nobody": "no-one none noone",
}
IRREGULAR = {
    "ate": "eat", "began": "begin", "bit": "bite", "bitten": "bite", "bought": "buy", "broke": "break",
    "brought": "bring", "came": "come", "dealt": "deal", "did": "do", "does": "do", "drank": "drink", "drew": "draw",
    "died": "die", "dies": "die", "fell": "fall", "fled": "flee", "fought": "fight", "found": "find", "gave": "give",
    "given": "give", "goes": "go", "going": "go", "got": "get", "had": "have", "has": "have", "held": "hold",
    "hid": "hide", "lost": "lose", "made": "make", "paid": "pay", "ran": "run", "slain": "slay", "slept": "sleep",
    "slew": "slay", "sold": "sell", "spent": "spend", "stole": "steal", "stood": "stand", "struck": "strike",
    "swung": "swing", "taken": "take", "threw": "throw", "took": "take", "used": "use", "uses": "use", "using": "use",
    "went": "go", "woke": "wake", "won": "win", "wore": "wear", "w": "with",
    "downs": "drink", "noted": "note", "shot": "shoot", "chose": "choose", "caught": "catch", "learnt": "learn",
}  # fmt: skip
