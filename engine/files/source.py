"""Telling strings and comments from the rest of TOML text, without parsing it."""

import re
from collections.abc import Iterator

# A string that is never closed runs to the end, so that no text is scanned twice.
STRING = "|".join(
    (
        r'"""(?:[^"\\]++|\\[\s\S]?|"(?!""))*+(?:"{3,5}|\Z)',
        r"'''(?:[^']++|'(?!''))*+(?:'{3,5}|\Z)",
        r'"(?:[^"\\\n]++|\\.)*+"?',
        r"'[^'\n]*+'?",
    )
)
_STRING_OR_COMMENT = rf"{STRING}|(#.*)"  # not compiled, since only a save needs it


def masked(text: str) -> str:
    """Text of the same length in which each string is all quotes, line ends too, and each comment all spaces."""
    return re.sub(_STRING_OR_COMMENT, lambda found: (" " if found[1] else '"') * len(found[0]), text)


def commented_lines(text: str) -> Iterator[tuple[str, str]]:
    """Each comment, after whatever comes before it on its line."""
    for found in re.finditer(_STRING_OR_COMMENT, text) if "#" in text else ():
        if found[1]:
            yield text[text.rfind("\n", 0, found.start()) + 1 : found.start()].strip(), found[1].rstrip()


def comment_line(code: str, comment: str) -> str:
    """A comment that has lost its place. One that ended a line brings that line along."""
    return f"# was: {code} {comment}\n" if code else f"{comment}\n"
