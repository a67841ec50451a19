"""The lists that can be browsed on screen or printed by `mazectl run`."""

from collections.abc import Sequence

from engine.commands.slots.lists import safely
from engine.common.errors import FileProblem
from engine.common.text import counted
from engine.model.state import Campaign
from engine.reports import sheets, summary
from engine.reports.prose import Item, paragraphs
from engine.rules import bestiary
from engine.rules.preparation import roll_call
from engine.store import disk
from engine.store.backups import Backup


def kinds(campaign: Campaign) -> list[Item]:
    found = sorted(bestiary.all_kinds(campaign), key=lambda kind: (kind not in campaign.bestiary, kind.level))
    return [
        Item(
            kind.name,
            f"level {kind.level}{', this campaign' if kind in campaign.bestiary else ''}",
            sheets.kind_sheet(campaign, kind),
            f"add {_as_typed(kind.name)} ",
        )
        for kind in found
    ]


def encounters(campaign: Campaign) -> list[Item]:
    verb = "add" if campaign.fight else "start"
    return [
        Item(one.name, roll_call(one), sheets.encounter_sheet(campaign, one), f"{verb} {_as_typed(one.name)} ")
        for one in campaign.encounters
    ]


def backups(known: Sequence[Backup]) -> list[Item]:
    items = []
    for number, backup in enumerate(known, 1):
        try:
            document = disk.load(backup.path)
            brief, state = f"after {counted(document.stamp.revision, 'command')}", summary.as_text(document.campaign)
        except FileProblem:
            brief, state = "does not open", f"This file does not open: {backup.path}"
        items.append(Item(f"{number} {backup.time:%Y-%m-%d %H:%M}", brief, paragraphs(state), f"restore {number}"))
    return items


def _as_typed(name: str) -> str:
    return safely(name, ("level", "pr", "hp", "hidden", "surprised"))
