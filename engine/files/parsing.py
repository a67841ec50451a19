"""From a file's text to TOML data, naming the cause when that fails."""

import re

import tomli

from engine.common import limits
from engine.common.errors import FileProblem
from engine.common.text import brief
from engine.files.source import masked
from engine.schema.fields import Data

_DEEP_KEY = re.compile(rf"\.(?:[^.=,\n]*+\.){{{limits.NESTING - 1}}}")  # a search is quick if it starts with a literal
_TOO_DEEP = f"It nests more than {limits.NESTING} levels deep, which is the limit."
_TOO_LARGE = "It holds a number that is too large: the limit is 18 digits."
_SLIPS = (
    (re.compile(r"^\s*(```|~~~)"), "a code fence was pasted in; delete the line"),
    (re.compile("[“”„‘’]"), 'it has curly quotes; use straight ones (")'),
    (re.compile("[\xa0\u202f\u2000-\u200b\u3000]"), "it has a no-break or other special space; use a plain one"),
    (re.compile("[\x00-\x08\x0b-\x1f\x7f]"), "it has a control character; delete it"),
)


def parsed(text: str) -> Data:
    # The parser takes quadratic time over a key with thousands of dots.
    if _DEEP_KEY.search(text) and _DEEP_KEY.search(masked(text)):
        raise FileProblem(_TOO_DEEP)
    try:
        data = tomli.loads(text)
    except tomli.TOMLDecodeError as bad:
        raise FileProblem(_diagnosis(text, str(bad))) from None
    except RecursionError:
        raise FileProblem(_TOO_DEEP) from None
    except ValueError:
        raise FileProblem(_TOO_LARGE) from None
    _require_modest(data)
    return data


def _require_modest(value: object, depth: int = 0) -> None:
    if isinstance(value, dict | list):
        if depth > limits.NESTING:
            raise FileProblem(_TOO_DEEP)
        for inner in value.values() if isinstance(value, dict) else value:
            if not isinstance(inner, str):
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
