"""The commands that only list things, to browse on screen or to print."""

from collections.abc import Callable, Iterable

from engine.common.errors import FileProblem
from engine.common.text import counted, listed
from engine.language import reference
from engine.language.grammar import Args
from engine.language.words import safely
from engine.model.state import Campaign, Gear
from engine.rules import bestiary, describing, finishing, shop
from engine.rules.belongings import shelf_for
from engine.rules.encounters import roll_call
from engine.store import backups, disk, restoring
from engine.store.store import Store
from engine.wording import odds_charts, rulebook, sheet_contents, sheets, summary
from engine.wording.spans import Item, Listing, matching, paragraphs, two_columns

_LOG_LEGEND = (
    ("★", "a 12: add 10 and roll again"),
    ("☠", "an 11: take 10 off and roll again"),
    ("(4)", "a die that was dropped"),
    ("[4]", "a real die, typed in: end any command with dice 12 4"),
    ("vs 9", "the target number, then where it came from"),
    ("✝", "dead"),
)

_EDITED = ("edited by hand", "A copy that was edited by hand, and then replaced. It is never pruned.")
_KINDS = {
    restoring.LACKED: ("play that this copy lacks", "Play that the campaign does not have. It is never pruned."),
    backups.ASIDE: ("set aside", "Play that was set aside. It is never pruned."),
    backups.EDIT: _EDITED,
    backups.TYPED: _EDITED,
    backups.OUTSIDE: ("from outside", "What something else put in place of the campaign. It is never pruned."),
}

LISTINGS: dict[str, Callable[[Store, Args], Listing]] = {
    "status": lambda store, _: Listing(
        "As it stands", lambda: [Item(store.campaign.name, "", paragraphs(summary.as_text(store.campaign)))]
    ),
    "bestiary": lambda store, args: Listing(
        "Bestiary", lambda: _kinds(store.campaign), args.get("text", ""), book="monster"
    ),
    "encounters": lambda store, args: _encounter_book(store, args.get("text", "")),
    "shop": lambda store, args: Listing("Shop", lambda: _wares(store.campaign), args.get("text", ""), book="shop"),
    "tables": lambda store, args: Listing(
        "Tables", lambda: _tables(store.campaign), args.get("text", ""), book="table"
    ),
    "rules": lambda store, args: Listing(
        "Rules in force", lambda: rulebook.items(store.campaign.rules), args.get("text", "")
    ),
    "odds": lambda _, args: Listing("Exact odds", lambda: odds_charts.odds(args.get("rona")), printed="first"),
    "map": lambda store, args: _map(store.campaign, args.get("quest", "")),
    "backups": lambda store, _: Listing("Backups", lambda: backup_items(restoring.all_kept(store.places, store.found))),
    "find": lambda store, args: _find(store, args["text"]),
}


def help_listing(campaign: Campaign, keys: Iterable[tuple[str, str]], search: str) -> Listing:
    """The keys are the front end's to give."""
    notes = [Item("Campaign notes", campaign.name, paragraphs(campaign.notes))] if campaign.notes else []
    items = [
        Item("Keys", "", two_columns(keys, 17)),
        reference.overview(),
        Item("Reading the log", "", two_columns(_LOG_LEGEND, 6)),
        *notes,
        *rulebook.items(campaign.rules),
        *reference.commands(),
    ]
    advice = "Type to search for a command or a rule: attack, damage, fumble…"
    if search and not matching(items, search):
        from engine.language.search.scoring import command_for  # kept out of the launch

        search = command_for(search, campaign) or search
    return Listing("Help: keys, commands and rules", lambda: items, search, advice)


def sheet_listing(campaign: Campaign, creature: int) -> Listing:
    """For where there is no screen to open it on."""
    sheet = sheet_contents.of_creature(campaign, campaign.creatures[creature])
    figures = [*((label, f"{left}/{most}") for label, left, most in sheet.pools), *sheet.figures]
    figures += [("Wears", listed(piece for piece, is_worn in sheet.worn if is_worn))]
    figures += [(one.title, one.prose or ", ".join(thing.name for thing in one.things)) for one in sheet.sections]
    detail = [[(sheet.standing, "")], *two_columns((one for one in figures if one[1]), 12)]
    return Listing(sheet.name, lambda: [Item(sheet.name, sheet.standing, detail)], printed="all")


def backup_items(kept: list[restoring.Kept]) -> list[Item]:
    items = []
    for number, backup in enumerate(kept, 1):
        try:
            document = disk.parse(backup.path, backup.raw)
            brief, state = f"after {counted(document.stamp.revision, 'command')}", summary.as_text(document.campaign)
        except FileProblem:
            brief, state = "does not open", f"This file does not open: {backup.path}"
        if backup.kind:
            word, meaning = _KINDS[backup.kind]
            brief, state = f"{brief}, {word}", f"{meaning}\n\n{state}"
        items.append(Item(f"{number} {backup.time:%Y-%m-%d %H:%M}", brief, paragraphs(state), f"restore {number}"))
    return items


def _find(store: Store, text: str) -> Listing:
    from engine.session.finding import LogSearch  # no other listing needs it

    return Listing(f"In the log: {text}", LogSearch(store.log, text), printed="all", book="log")


def _map(campaign: Campaign, quest: str) -> Listing:
    from engine.maps import (
        charting,  # no other listing needs them
        map_drawing,  # no other listing needs them
    )

    maze = charting.maze_to_show(campaign, quest)

    def items() -> list[Item]:
        return [
            Item(maze.name, "", [*map_drawing.in_full(charting.chart_of(campaign, maze)), [], map_drawing.legend()])
        ]

    return Listing("Map", items, maze.name if quest else "", printed="all", book="map")


def _kinds(campaign: Campaign) -> list[Item]:
    past = finishing.kinds_left_behind(campaign)
    found = sorted(
        bestiary.all_kinds(campaign), key=lambda kind: (kind.name in past, kind not in campaign.bestiary, kind.level)
    )
    return [
        Item(
            kind.name,
            f"level {kind.level}{', this campaign' if kind in campaign.bestiary else ''}",
            sheets.kind_sheet(campaign, kind),
            f"add {_as_typed(kind.name)} ",
        )
        for kind in found
    ]


def _wares(campaign: Campaign) -> list[Item]:
    def item(ware: Gear) -> Item:
        whose = "this campaign's price" if ware in campaign.shop else "house price"
        does = describing.details(ware, shelf_for(ware), price="")
        detail = [[(f"{ware.price:,} gold", "strong"), (f" ({whose})", "dim")], *paragraphs(does)]
        return Item(ware.name, f"{ware.price:>5,} gold", detail)

    return list(map(item, shop.wares(campaign)))


def _tables(campaign: Campaign) -> list[Item]:
    return [Item(one.name, one.quest, sheets.table_sheet(one), f"roll {safely(one.name)}") for one in campaign.tables]


def _encounter_book(store: Store, text: str) -> Listing:
    """The rooms of finished quests are listed only when something is looked for."""
    is_part = not text and bool(finishing.left_behind(store.campaign))
    advice = "Type to search." + " encounters TEXT looks in finished quests too." * is_part
    return Listing("Encounters", lambda: _encounters(store.campaign, whole=bool(text)), text, advice, book="encounter")


def _encounters(campaign: Campaign, *, whole: bool) -> list[Item]:
    gone = finishing.left_behind(campaign)
    rooms = finishing.rooms_in_play(campaign) + [one for one in campaign.encounters if whole and one.name in gone]
    verb = "add" if campaign.fight else "start"
    return [
        Item(one.name, roll_call(one), sheets.encounter_sheet(campaign, one), f"{verb} {_as_typed(one.name)} ")
        for one in rooms
    ]


def _as_typed(name: str) -> str:
    return safely(name, ("level", "pr", "hp", "hidden", "surprised"))
