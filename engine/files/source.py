"""From a file's bytes to TOML data, naming the cause when that fails."""

import codecs
import re
import tomllib
from collections.abc import Iterator

from engine.common import limits
from engine.common.errors import FileProblem
from engine.common.text import brief
from engine.schema.fields import Data

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# A string that is never closed runs to the end, so that no text is scanned twice.
STRING = "|".join(
    (
        r'"""(?:[^"\\]++|\\[\s\S]?|"(?!""))*+(?:"{3,5}|\Z)',
        r"'''(?:[^']++|'(?!''))*+(?:'{3,5}|\Z)",
        r'"(?:[^"\\\n]++|\\.)*+"?',
        r"'[^'\n]*+'?",
    )
)
_STRING_OR_COMMENT = re.compile(rf"{STRING}|(#.*)")
_DEEP_KEY = re.compile(rf"(?:\.[^.=,\n]*+){{{limits.NESTING}}}")
_TOO_DEEP = f"It nests more than {limits.NESTING} levels deep, which is the limit."
_TOO_LARGE = "It holds a number that is too large: the limit is 18 digits."
_SLIPS = (
    (re.compile(r"^\s*(```|~~~)"), "a code fence was pasted in; delete the line"),
    (re.compile("[“”„‘’]"), 'it has curly quotes; use straight ones (")'),
    (re.compile("[\xa0\u202f\u2000-\u200b\u3000]"), "it has a no-break or other special space; use a plain one"),
    (re.compile("[\x00-\x08\x0b-\x1f\x7f]"), "it has a control character; delete it"),
)


def text_of(raw: bytes) -> str:
    encoding = next((name for bom, name in _BOMS if raw.startswith(bom)), "utf-8-sig")
    if encoding == "utf-8-sig" and b"\0" in raw:
        raise FileProblem("It has NUL bytes: it is not text, or is UTF-16 with no byte-order mark. Save it as UTF-8.")
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as bad:
        if encoding != "utf-8-sig":
            raise FileProblem(f"It starts as {encoding.upper()} text but is damaged. Save it as UTF-8.") from None
        line = raw.count(b"\n", 0, bad.start) + 1
        raise FileProblem(
            f"line {line}: The text is not UTF-8 (byte 0x{bad.object[bad.start]:02X}); "
            "its encoding may be Windows-1252. Save it as UTF-8."
        ) from None
    return re.sub(r"\r+\n?", "\n", text.lstrip("\ufeff"))


def data_of(text: str) -> Data:
    # The parser takes quadratic time over a key with thousands of dots.
    if _DEEP_KEY.search(text) and _DEEP_KEY.search(_STRING_OR_COMMENT.sub("", text)):
        raise FileProblem(_TOO_DEEP)
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as bad:
        raise FileProblem(_diagnosis(text, str(bad))) from None
    except RecursionError:
        raise FileProblem(_TOO_DEEP) from None
    except ValueError:
        raise FileProblem(_TOO_LARGE) from None
    _require_modest(data)
    return data


def commented_lines(text: str) -> Iterator[tuple[str, str]]:
    """Each comment, after whatever comes before it on its line."""
    for found in _STRING_OR_COMMENT.finditer(text) if "#" in text else ():
        if found[1]:
            yield text[text.rfind("\n", 0, found.start()) + 1 : found.start()].strip(), found[1].rstrip()


def _require_modest(value: object, depth: int = 0) -> None:
    if isinstance(value, dict | list):
        if depth > limits.NESTING:
            raise FileProblem(_TOO_DEEP)
        for inner in value.values() if isinstance(value, dict) else value:
            _require_modest(inner, depth + 1)
    elif isinstance(value, int) and value.bit_length() > 64:
        raise FileProblem(_TOO_LARGE)


def _diagnosis(text: str, complaint: str) -> str:
    place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", complaint)
    lines = text.rstrip("\n").split("\n")
    number = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
    line = lines[number - 1]
    cause = next((cause for slip, cause in _SLIPS if slip.search(line)), None)
    if cause is None:
        cause = brief(complaint[: place.start()] if place else complaint, 120)
        cause = cause[0].lower() + cause[1:]
        if re.search(r"=\s*\d*[^\W\d][\w +-]*$", line):
            cause += "; words and dice need quotes"
        elif "overwrite" in cause:
            cause += "; the key is given twice"
    return f"line {number}: This is not valid TOML: {cause}. The line reads: {brief(line.strip())}"
