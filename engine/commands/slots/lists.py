"""Lists of gear and of monsters, from a typed line and back to one."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.commands.fitting import fit
from engine.commands.grammar import Args, Context, Grammar, Param, Slot
from engine.commands.slots import things
from engine.commands.words import Phrase, in_quotes
from engine.common.errors import Malformed
from engine.common.names import exactly
from engine.common.text import fold
from engine.model.state import Asset, Shelf, Squad
from engine.rules.heroes import new_asset
from engine.schema import values

ASSET_DETAILS = (
    Param("chosen", things.KEYWORD, "for"),
    Param("kind", things.KEYWORD, "kind", label="KIND"),
    Param("damage", things.AMOUNT, "damage"),
    Param("element", things.NAME, "element"),
    Param("trait", things.TRAIT, "trait"),
    Param("poisoned", keyword="poisoned"),
    Param("level", things.LEVEL, "level"),
    Param("cost", things.POINTS, "cost"),
    Param("mazes", things.RONA, "mazes"),
    Param("heals", keyword="heals"),
    Param("tags", things.plain("WORDS", lambda found: values.names(str(found).replace(" ", ","))), "tags"),
)
SQUAD_DETAILS = (
    Param("level", things.LEVEL, "level"),
    Param("pr", things.RONA, "pr", label="N"),
    Param("hp", things.HIT_POINTS, "hp"),
    Param("hidden", keyword="hidden"),
)
_ASSET = Grammar("each entry", (Param("name", things.NEW_ASSET), *ASSET_DETAILS))
_SQUAD = Grammar(
    "each entry",
    (
        Param("count", things.COUNT, optional=True),
        Param("kind", things.KIND),
        *SQUAD_DETAILS,
        Param("name", things.NAME, "named"),
    ),
)
_KEYWORDS = {param.keyword for param in _ASSET.params + _SQUAD.params}


def assets(shelf: Shelf) -> Slot:
    def read(phrase: Phrase, context: Context, _: Args) -> tuple[Asset, ...]:
        return tuple(new_asset(**fit(_ASSET, part, context, {"shelf": shelf}).args) for part in _entries(phrase))

    return Slot(
        "LIST",
        read,
        lambda context, args: things.NEW_ASSET.choices(context, {"shelf": shelf}),
        reach="dice",
        is_list=True,
    )


def _squads(phrase: Phrase, context: Context, args: Args) -> tuple[Squad, ...]:
    """When an encounter is retyped, `kept NAME` holds on to a survivor that it has."""
    entry = exactly(args.get("name", ""), context.campaign.encounters) if "field" in args else None
    earlier = entry.monsters if entry else ()
    kept = [squad for squad in earlier if squad.survivor]
    unknown_keys = {fold(squad.kind): squad.extra for squad in earlier if squad.extra}
    squads = []
    for part in _entries(phrase):
        if part.words[0].bare == "kept" and kept:
            survivors = [squad.survivor for squad in kept if squad.survivor]
            if (survivor := exactly(part[1:].text, survivors)) is None:
                raise Malformed(f"{part[1:].text} is not one of this encounter's survivors.")
            squads.append(kept.pop(survivors.index(survivor)))
        else:
            squad = Squad(**fit(_SQUAD, part, context).args)
            squads.append(replace(squad, extra=unknown_keys.pop(fold(squad.kind), "")))
    return tuple(squads)


SQUADS = Slot("MONSTERS", _squads, things.KIND.choices, reach="dice", is_list=True)


def spell_assets(shelf: Shelf, held: Iterable[Asset]) -> str:
    return ", ".join(_spelled(asset.name, asset, new_asset(shelf, asset.name), ASSET_DETAILS) for asset in held)


def spell_squads(squads: Iterable[Squad]) -> str:
    return ", ".join(
        f"kept {safely(squad.survivor.name)}"
        if squad.survivor
        else (f"{squad.count} " if squad.count > 1 else "")
        + _spelled(squad.kind, squad, Squad(squad.kind), _SQUAD.params[2:])
        for squad in squads
    )


def safely(name: str, keywords: Iterable[str] = _KEYWORDS) -> str:
    """The name, in quotes if it could be taken for anything else."""
    words = fold(name).split()
    risky = not words or any(mark in name for mark in ',"') or words[0][0] in "+-.0123456789"
    return in_quotes(name) if risky or not set(words).isdisjoint([*keywords, "dice", "none", "kept"]) else name


def _entries(phrase: Phrase) -> list[Phrase]:
    return [] if phrase.bare == "none" or not phrase.text else [part for part in phrase.parts() if part]


def _spelled(name: str, thing: object, usual: object, details: Iterable[Param]) -> str:
    would_be_completed = any(things.stock_name(Phrase(safely(name)), shelf) != name for shelf in ("traits", "spells"))
    words = [in_quotes(name) if would_be_completed else safely(name)]
    for param in details:
        value = getattr(thing, param.name)
        if value == getattr(usual, param.name):
            continue
        words.append(param.keyword)
        if value is not True:
            text = " ".join(value) if isinstance(value, tuple) else str(value)
            words.append(text if len(Phrase(text)) == 1 and text[0].isdigit() else safely(text))
    return " ".join(words)
