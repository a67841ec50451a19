"""A whole campaign from TOML data, with everything that is wrong with it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.common import limits
from engine.common.errors import BadValue, FileProblem, Unknown
from engine.common.names import Named
from engine.common.text import brief, fold, in_quotes, singulars
from engine.files.maze_faults import maze_faults, table_faults
from engine.files.resuming import resumed
from engine.model import lore
from engine.model.house_rules import Rules
from engine.model.state import SHELVES, Campaign, Creature, Encounter, Kind
from engine.rules import bestiary
from engine.schema import gear, lists
from engine.schema.contents import CONTENTS, FORMAT, LISTS, Contents, campaign_of
from engine.schema.entries import RULES
from engine.schema.fields import Data, Problems, plain_key
from engine.schema.play import Play
from engine.schema.values import counter


def read_contents(data: Data, reading: Problems, rules: Rules | None = None) -> Contents:
    """The rules come first, since defaults depend on them. For a part of a file, they are given."""
    top = _plain_keys(data)
    reading.rules = rules or RULES.read(top.get("rules", {}), "rules", Problems()) or Rules()
    entries = (one for key in ("bestiary", "encounters") if isinstance(top.get(key), list) for one in top[key])
    reading.names = frozenset(fold(str(_plain_keys(one).get("name"))) for one in entries if isinstance(one, dict))
    return Contents(**CONTENTS.read_values(data, "", reading))


def read_campaign(data: Data, reading: Problems) -> tuple[Campaign, Contents]:
    _require_ours(_plain_keys(data))
    contents = read_contents(data, reading)
    campaign = resumed(campaign_of(contents), contents.party, contents.play or Play(), reading)
    for section in ("party", "bestiary", "encounters"):
        _require_distinct(section, getattr(contents, section), reading)
    _warn_of_slips("party", contents.party, reading)
    _warn_of_slips("bestiary", contents.bestiary, reading)
    _require_few("party and monsters", len(campaign.creatures), reading)
    for at, encounter in enumerate(contents.encounters, 1):
        where = f"encounters {at} ({brief(encounter.name, 40)})"
        _check_encounter(campaign, encounter, f"{where}, monsters", reading)
    reading.warnings += maze_faults(campaign) + table_faults(campaign)
    return campaign, contents


def _plain_keys(data: Data) -> Data:
    return {plain_key(key): found for key, found in data.items()}


def _require_ours(top: Data) -> None:
    if not top:
        raise FileProblem("It is empty. mazectl new FILE makes a campaign.")
    telling = top.keys() & {"format", *LISTS} - {"tables"}
    if not telling and not all(map(CONTENTS.field_for, top)):
        raise FileProblem("It is TOML but not a mazectl campaign: it has no format = 1 and no [[party]].")
    try:
        version = counter(top.get("format", FORMAT))
    except BadValue:
        raise FileProblem(f"format: {BadValue(top['format'], str(FORMAT))}") from None
    if version > FORMAT:
        raise FileProblem(f"It has format {version}, newer than this mazectl reads ({FORMAT}). Upgrade mazectl.")
    if isinstance(party := top.get("party"), list) and len(party) > limits.COMBATANTS:
        raise FileProblem(f"party: {_too_many(len(party))}")


def _require_distinct(where: str, entries: Sequence[Named], reading: Problems) -> None:
    counts = Counter(fold(entry.name) for entry in entries)
    for at, entry in reversed(list(enumerate(entries, 1))):
        if counts.pop(fold(entry.name), 1) > 1:
            problem = f'Duplicate name "{brief(entry.name)}": it is used more than once. Each needs its own.'
            reading.error(f"{where} {at} ({brief(entry.name, 40)}), name", problem)


def _warn_of_slips(where: str, entries: Sequence[Creature | Kind], reading: Problems) -> None:
    for at, entry in enumerate(entries, 1):
        found = lore.slips(entry.resists + entry.weak_to, lore.WEAPON_KINDS)
        found += _run_together(entry)
        found += [slip for weapon in entry.weapons for slip in lore.slips_in("weapons", weapon)]
        if isinstance(entry, Creature):
            found += lore.slips([entry.hero_class], lore.CLASSES)
            found += [slip for trait in entry.traits for slip in lore.slips_in("traits", trait)]
        reading.warnings += [f"{where} {at} ({brief(entry.name, 40)}): {slip}" for slip in found]


def _run_together(entry: Creature | Kind) -> Iterator[str]:
    """Each string of a list is one name. That is kept to, but some were plainly meant as more."""
    for word in entry.resists + entry.weak_to:
        if len(parts := lists.words(word)) > 1 and any(singulars(one) & lore.RESISTIBLE for one in parts):
            yield _taken_as_one(word, parts)
    shelves = SHELVES if isinstance(entry, Creature) else ("weapons", "spells")
    for shelf, own in ((key, one) for key in shelves for one in getattr(entry, key)):
        if len(parts := lists.names(own.name)) > 1 and all(map(gear.stands_alone, parts)):
            yield _taken_as_one(own.name, parts)
        elif shelf in ("weapons", "spells") and not own.damage and lists.DIE.search(own.name):
            yield f'The dice in "{brief(own.name)}" are only its name. Write {{ name = "…", damage = "…" }}.'
        elif shelf == "traits" and lists.chosen(own.name) != own.name:
            yield f'"{brief(own.name)}" is only a name, with no effect. Write {{ name = "…", for = "…" }}.'


def _taken_as_one(name: str, parts: list[str]) -> str:
    return f'"{brief(name)}" is one name. For {len(parts)}, write {brief(", ".join(map(in_quotes, parts)))}.'


def _check_encounter(campaign: Campaign, encounter: Encounter, where: str, reading: Problems) -> None:
    _require_few(where, sum(squad.heads for squad in encounter.monsters), reading)
    for at, squad in enumerate(encounter.monsters, 1):
        if not bestiary.is_playable(campaign, squad):
            known = [kind.name for kind in bestiary.all_kinds(campaign)] if len(reading.errors) < 50 else []
            advice = "An unknown monster needs a [[bestiary]] entry, or a level here."
            reading.error(f"{where} {at}, kind", Unknown("kind of monster", squad.kind, known, advice))


def _require_few(where: str, combatants: int, reading: Problems) -> None:
    if combatants > limits.COMBATANTS:
        reading.error(where, _too_many(combatants))


def _too_many(combatants: int) -> str:
    return f"Found {combatants:,} combatants; the limit is {limits.COMBATANTS:,}."
