"""Text as spans with roles. It is never markup, so nothing that a user types can become any."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.common.text import fold, without_case

Span = tuple[str, str]  # text, and its roles with spaces between
Line = list[Span]
DOT: Span = (" · ", "dim")


class Item(NamedTuple):
    """An entry of a list to browse."""

    title: str
    summary: str
    detail: list[Line]
    command: str = ""  # what choosing it puts at the prompt


def plain(line: Line) -> str:
    return "".join(text for text, _ in line)


def joined(parts: Iterable[Line], between: Span = DOT) -> Line:
    line: Line = []
    for part in filter(None, parts):
        line += [between, *part] if line else part
    return line


def paragraphs(text: str, role: str = "") -> list[Line]:
    return [[(line, role)] for line in text.split("\n")] if text else []


def labelled(label: str, text: str, role: str = "") -> list[Line]:
    """One line, or none if there is nothing to say."""
    return [[(f"{label:<11}", "label"), (text, role)]] if text else []


def bar(share: float, width: int, role: str) -> Line:
    """Anything above nothing shows, and anything below everything shows too."""
    filled = min(max(round(share * width), share > 0), width - (share < 1))
    return [("▆" * filled, role), ("▁" * (width - filled), "faint")]


def matching(items: Iterable[Item], search: str) -> list[Item]:
    """The items that hold every word, those with them in the title first."""
    words = fold(search).split()
    found = []
    for item in items:
        title = without_case(item.title)
        everything = without_case(" ".join([title, item.summary, *map(plain, item.detail)])) if words else ""
        if all(word in everything for word in words):
            whole = " ".join(words)
            found.append((title != whole, not title.startswith(whole), not all(word in title for word in words), item))
    return [item for *_, item in sorted(found, key=lambda ranked: ranked[:3])]
