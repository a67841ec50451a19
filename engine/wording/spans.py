"""Text as spans with roles. It is never markup, so nothing that a user types can become any."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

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


class Listing(NamedTuple):
    title: str
    items: Callable[[], list[Item]]  # asked again whenever the campaign may have changed
    search: str = ""
    advice: str = "Type to search."
    printed: Literal["matches", "first", "all", "brief"] = (
        "matches"  # what is printed in full, with no screen to browse on
    )
    book: str = ""  # "monster" or "encounter", if its items can be edited; "map" has a page of its own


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


def two_columns(rows: Iterable[tuple[str, str]], width: int) -> list[Line]:
    return [[(f"{left:<{width}}", "label accent"), (right, "")] for left, right in rows]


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
