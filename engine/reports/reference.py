"""The lists that can be browsed on screen or printed by `mazectl run`."""

from collections.abc import Sequence

from engine import bestiary
from engine.errors import FileProblem
from engine.language.commands import TOPICS, Command
from engine.language.lists import safely
from engine.model import Campaign
from engine.odds import chances, percent, success_chance
from engine.reports import sheets, summary
from engine.reports.prose import Item, Line, bar, paragraphs
from engine.rona import NAMED_RONAS, OUTCOMES
from engine.rules.preparation import roll_call
from engine.store import disk
from engine.store.backups import Backup
from engine.text import counted

_OUTCOME_ROLES = dict(zip(OUTCOMES, ("star", "star", "good", "dim", "bad", "bad"), strict=True))
GLOSSARY = {
    "WHO": "a monster's number, a name, or the start of a name or of words in it",
    "TARGETS": "WHO, a list (1,3,igl), a range (2-5), party, monsters, or group (the active monster's kind)",
    "RONA": "a number, or easy, medium, average or hard",
    "AMOUNT": "a number, or dice such as 2d12+3",
}


def commands() -> list[Item]:
    return [_command(command) for topic in TOPICS.values() for command in topic]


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


def odds(first: int | None = None) -> list[Item]:
    names = {rona: name.title() for name, rona in reversed(NAMED_RONAS.items())}
    overview: list[Line] = [[(f"RONA  {'one die':<24}with a trait", "dim")]]
    for rona in range(1, 15):
        line: Line = [(f"{rona:>4}  ", "strong" if rona in names else "")]
        for trait in (False, True):
            chance = success_chance(rona, trait=trait)
            line += [*bar(chance, 16, "good"), (f" {chance:>6.1%} ", "")]
        overview.append(line)
    ronas = dict.fromkeys([*([] if first is None else [first]), *range(1, 15)])
    each = [
        Item(f"RONA {rona} {names.get(rona, '')}".strip(), percent(success_chance(rona)), _both_ways(rona))
        for rona in ronas
    ]
    chart = Item("Chance of success", "", overview)
    return [chart, *each] if first is None else [each[0], chart, *each[1:]]


def outcome_chart(rona: int, *, trait: bool) -> list[Line]:
    title = f"RONA {rona}, {'with a trait' if trait else 'one die'}: success {success_chance(rona, trait=trait):.3%}"
    rows = [
        [
            (f"{outcome.replace('_', ' '):<16}", "dim"),
            *bar(chance, 24, _OUTCOME_ROLES[outcome]),
            (f" {chance:>8.3%}", ""),
        ]
        for outcome, chance in chances(rona, trait=trait).items()
    ]
    return [[(title, "strong")], *rows]


def _both_ways(rona: int) -> list[Line]:
    return [*outcome_chart(rona, trait=False), [], *outcome_chart(rona, trait=True)]


def _command(command: Command) -> Item:
    detail: list[Line] = [[(command.usage, "strong")], [], [(command.summary, "")]]
    if command.has_form:
        detail.append([(f"On screen, {command.name} alone opens a form.", "")])
    detail.append([])
    facts = {"Short": command.short, "Example": command.example}
    facts |= {word: meaning for word, meaning in GLOSSARY.items() if word in command.usage}
    detail += [[(f"{label:<9}", "label"), (text, "")] for label, text in facts.items() if text]
    return Item(command.name, command.summary, detail, f"{command.name} " if command.params else command.name)


def _as_typed(name: str) -> str:
    return safely(name, ("level", "pr", "hp", "hidden", "surprised"))
