"""Each command in words, for help and the manual."""

from engine.language.command import Command
from engine.language.declarations import TOPICS
from engine.wording.spans import Item, Line

GLOSSARY = {
    "WHO": "a monster's number, a name, or the start of a name or of words in it",
    "TARGETS": "WHO, a list (1,3,igl), a range (2-5), a plural (rats), party, monsters, "
    "group (the active monster's kind), or those who failed or passed the last check",
    "OUTCOME": "text, then any of damage, heal, mazes, condition, resisted_by, takes, monsters and gives; or none",
    "RONA": "a number, or easy, medium, average or hard",
    "AMOUNT": "a number, or dice such as 2d12+3, d%, 4d6kh3 (keep the highest) or 2d20kl1-d4",
}


def overview() -> Item:
    lines: list[Line] = []
    for topic, members in TOPICS.items():
        names = (f"{one.name} ({one.short})" if one.short else one.name for one in members)
        lines += [[(topic, "strong")], [("  ", "label"), (", ".join(names), "")]]
    return Item("Commands", "", lines)


def commands() -> list[Item]:
    return [_command(command) for topic in TOPICS.values() for command in topic]


def _command(command: Command) -> Item:
    detail: list[Line] = [[(command.usage, "strong")], [], [(command.summary, "")]]
    if command.has_form:
        detail.append([(f"On screen, {command.name} alone opens a form.", "")])
    detail.append([])
    facts = {"Short": command.short, "Example": command.example}
    facts["Also"] = ", ".join([*command.also, *(f"WHO {verb}" for verb in command.verbs[:1])])
    facts["Found by"] = ", ".join(words.replace("-", " ") for words in command.words.split() if words[0] != "+")
    if entry := next(
        (one.slot.entry for one in command.params if one.slot and one.slot.entry and one.slot.entry.options), None
    ):
        facts["Each"] = " ".join(f"[{one.shown}]" for one in entry.options)
    facts |= {word: meaning for word, meaning in GLOSSARY.items() if word in command.usage}
    detail += [[(f"{label:<9}", "label"), (text, "")] for label, text in facts.items() if text]
    return Item(command.name, command.summary, detail, f"{command.name} " if command.params else command.name)
