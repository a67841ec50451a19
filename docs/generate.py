"""Fill the manual's generated sections from the declarations in the source: python docs/generate.py"""

import re
from pathlib import Path

from engine.editing.settings import in_force
from engine.language import reference
from engine.language.declarations import TOPICS
from engine.model.house_rules import TABLE_EFFECTS, Rules
from engine.schema.properties import OF_A_CONDITION, OF_GEAR
from engine.wording import rulebook
from tui.keys.bindings import HELP

DOCS = Path(__file__).parent
_SECTION = re.compile(r"(<!-- (\w+) -->\n).*?(<!-- /\2 -->)", re.DOTALL)


def table(heads: list[str], rows: list[list[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |\n" for line in lines)


def code(text: str) -> str:
    return f"`{text}`" if text else ""


def keys() -> str:
    return table(["key", "does"], [[shown.replace("^", "Ctrl+"), does] for shown, does in HELP])


def glossary() -> str:
    return table(["word", "is"], [[word, meaning] for word, meaning in reference.GLOSSARY.items()])


def commands() -> str:
    parts = []
    for topic, members in TOPICS.items():
        rows = []
        for one in members:
            asides = [f"Short: {code(one.short)}."] * bool(one.short)
            asides += ["Alone, it opens a form."] * one.has_form + ["Screen only."] * (one.handler == "screen")
            rows.append([code(one.usage), " ".join([one.summary, *asides]), code(one.example)])
        parts.append(f"## {topic}\n\n{table(['command', 'does', 'example'], rows)}")
    return "\n".join(parts)


def rules() -> str:
    parts = []
    for title, chapter in rulebook.CHAPTERS.items():
        parts.append(f"## {title}\n\n{table(['standing', 'rule'], [list(rule) for rule in chapter])}")
    for key, (title, _) in rulebook.TABLES.items():
        effects = TABLE_EFFECTS[key]
        rows = [
            [rulebook.row_standing(key, row), row.span, row.text, f"{code(row.effect)}: {effects[row.effect]}"]
            for row in Rules().table(key)
        ]
        parts.append(f"## {title}\n\n{table(['standing', 'd12', 'result', 'effect'], rows)}")
    spells = [["house", spell.name, does] for spell, does in rulebook.our_spells(Rules())]
    parts.append(f"## Spellbook\n\n{table(['standing', 'spell', 'does'], spells)}")
    return "\n".join(parts)


def settings() -> str:
    rows = [[code(key), in_force(Rules(), key), *rule] for key, rule in rulebook.SETTINGS.items()]
    return table(["key", "default", "its standing", "means"], rows)


def properties() -> str:
    of_gear = [[code(one.key), ", ".join(one.on.split()), f"{one.label}: {one.hint}"] for one in OF_GEAR]
    of_a_condition = [[code(one.key), "condition", f"{one.label}: {one.hint}"] for one in OF_A_CONDITION]
    return table(["key", "on", "in a form"], of_gear + of_a_condition)


def filled(text: str) -> str:
    writers = {writer.__name__: writer for writer in (keys, properties, glossary, commands, rules, settings)}
    return _SECTION.sub(lambda found: found[1] + writers[found[2]]() + found[3], text)


if __name__ == "__main__":
    for page in DOCS.glob("*.md"):
        page.write_text(filled(page.read_text(encoding="utf-8")), encoding="utf-8")
