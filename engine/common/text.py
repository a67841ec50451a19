"""Cleaning, comparing and listing the words that people type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# C0 and C1 controls, the overrides that reverse text, and halves of surrogate pairs.
_UNSAFE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_ODD_SPACE = re.compile("[\t-\r\xa0\u2028\u2029\u202f]")
_ACCENT = re.compile("[\u0300-\u036f]")
NUMBER_AT_END = re.compile(r" h?[0-9]+$")
_PLAIN_LETTERS = str.maketrans("øłđı’‘", "oldi''")
_PLAIN_SIGNS = str.maketrans("−–—‐‑－＋", "------+")
_PLURAL_ENDINGS: tuple[tuple[str, str], ...] = (
    ("s", ""),
    ("es", ""),
    ("ies", "y"),
    ("ves", "f"),
    ("ves", "ff"),
    ("ves", "fe"),
)
_PLURAL_ENDINGS += (("men", "man"), ("mice", "mouse"), ("lice", "louse"), ("geese", "goose"), ("children", "child"))
_ENGLISH_NOUN = re.compile(r"((?:[A-Za-z'-]+ )*?[A-Za-z'-]*[a-z])( (?:of|from|in|with) .+)?")
_PLURALS = (  # the first ending that fits
    (r"(\b[Mm]|[Ww]om|[srd]m)an$", r"\1en"),
    (r"\b([MmLl])ouse$", r"\1ice"),
    (r"(?i:(dead|folk|fish|sheep|deer|spawn))$", r"\1"),
    (r"(l|ar|hie|oa|lea)f$|(?<=[Kk]ni)fe$", r"\1ves"),
    (r"([^aeiou])y$", r"\1ies"),
    (r"(ss|us|x|z|ch|sh)$", r"\1es"),
    (r"([^s])$", r"\1s"),
)
_SINGULARS = (
    (r"([Ee]l|[WwHh][oa]l|[wc]ar|hie|oa|lea)ves$", r"\1f"),
    (r"([Kk]ni)ves$", r"\1fe"),
    (r"([Ss]ta)ves$", r"\1ff"),
    (r"([a-z][^aeiou])ies$", r"\1y"),
    (r"(ss|[^Aa]x|ch|sh)es$", r"\1"),
    (r"(?<![su])s$", ""),
)


def printable(text: str) -> str:
    """One line of text that is safe to send to a terminal."""
    safe = text if text.isprintable() else _ODD_SPACE.sub(" ", _UNSAFE.sub("", text))
    return unicodedata.normalize("NFC", safe)


def printable_lines(text: str) -> str:
    return "\n".join(printable(line) for line in text.split("\n"))


def plain_signs(text: str) -> str:
    """With the dashes that stand for a minus in typeset and pasted text made plain."""
    return text.translate(_PLAIN_SIGNS)


def without_case(text: str) -> str:
    """Text with letter case and accents ironed out."""
    if text.isascii():
        return text.lower()
    return _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(_PLAIN_LETTERS)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which two names are compared."""
    return " ".join(without_case(name).split())


@lru_cache(maxsize=1024)
def singulars(word: str) -> frozenset[str]:
    """The folded word, and whatever it might be the plural of."""
    word = fold(word)
    stems = (word.removesuffix(plural) + one for plural, one in _PLURAL_ENDINGS if word.endswith(plural))
    return frozenset((word, *stems)) - {""}


def plural(name: str) -> str:
    """Empty unless it is plainly an English noun, and in the singular."""
    return _inflected(name, _PLURALS)


@lru_cache(maxsize=1024)
def singular(name: str) -> str:
    return _inflected(name, _SINGULARS) or name


def _inflected(name: str, endings: Iterable[tuple[str, str]]) -> str:
    if noun := _ENGLISH_NOUN.fullmatch(name):
        for ending, other in endings:
            if re.search(ending, noun[1]):
                return re.sub(ending, other, noun[1]) + (noun[2] or "")
    return ""


def one_slip_apart(typed: str, word: str) -> bool:
    """A letter dropped, added or swapped with another."""
    if typed == word or abs(len(typed) - len(word)) > 1:
        return False
    longer, shorter = (typed, word) if len(typed) > len(word) else (word, typed)
    return sorted(typed) == sorted(word) or any(longer[:at] + longer[at + 1 :] == shorter for at in range(len(longer)))


def one_letter_wrong(typed: str, word: str) -> bool:
    return len(typed) == len(word) and sum(map(str.__ne__, typed, word)) == 1


def nearest(typed: str, known: Iterable[str], most: int = 3, likeness: float = 0.6) -> list[str]:
    """The known names that the typed one may be a slip for, likeliest first."""
    from difflib import SequenceMatcher

    wanted = fold(typed[:60])

    def could_be_alike(part: str) -> bool:
        """A bound on the ratio, which is slow to work out."""
        return 2 * sum(map(part.__contains__, wanted)) >= likeness * (len(wanted) + len(part))

    def score(name: str) -> float:
        folded = fold(name)
        if wanted and folded.startswith(wanted):
            return 0.9
        alike = (part for part in {folded, *folded.split()} if could_be_alike(part))
        return max((SequenceMatcher(None, wanted, part).ratio() for part in alike), default=0)

    scores = {name: score(name) for name in known}
    floor = max(likeness, max(scores.values(), default=0) - 0.1)
    return sorted((name for name in scores if scores[name] >= floor), key=lambda name: -scores[name])[:most]


def listed(names: Iterable[str], joiner: str = "and", most: int = 8) -> str:
    """Names as a phrase: "a, b and c"."""
    shown = list(names)
    if len(shown) > most:
        shown[most - 1 :] = [f"{len(shown) - most + 1} more"]
    return f"{', '.join(shown[:-1])} {joiner} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def in_quotes(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def brief(text: str, most: int = 60) -> str:
    """At most so long. A monster's number at the end is kept."""
    if len(text) <= most:
        return printable(text)
    number = found[0] if (found := NUMBER_AT_END.search(text[-8:])) else ""
    return printable(text[: most - len(number) - 1].rstrip() + "…" + number)
