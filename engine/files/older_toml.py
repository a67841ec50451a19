"""TOML 1.1 respelled as 1.0, which every tool and every earlier mazectl can read."""

import re

from engine.files.source import STRING, comment_line

_TOKEN = re.compile(rf"{STRING}|#.*|\n[ \t]*|[\[\]{{}},]|[^\"'#\n\[\]{{}},]+")
_ESCAPE = re.compile(r"\\(?:x(..)|.)")
_TIME_WITHOUT_SECONDS = re.compile(r"(?<![\d:+-])\d\d:\d\d(?![\d:])")


def as_toml_1_0(text: str) -> str:
    """Only what 1.0 lacks is changed. The text must be valid."""
    lines: list[str] = []
    line: list[str] = []
    brackets: list[str] = []
    for found in _TOKEN.finditer(text):
        token, in_braces = found[0], brackets[-1:] == ["{"]
        if token[0] == "\n" and not in_braces:
            lines.append("".join(line) + "\n")
            line = [token[1:]]
        elif token[0] == "\n":  # an inline table must keep to one line
            _trim(line)
            line.append(" ")
        elif token[0] == "#" and in_braces:
            code = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
            lines.append(comment_line(code.strip(), token.rstrip()))
        elif token in ("[", "{"):
            brackets.append(token)
            line.append(token)
        elif token in ("]", "}"):
            if brackets.pop() == "{":
                _drop_last_comma(line)
            line.append(token)
        else:
            line.append(_respelled(token))
    return "".join(lines + line)


def _respelled(token: str) -> str:
    if token[0] == '"':
        return _ESCAPE.sub(lambda escape: f"\\u00{escape[1]}" if escape[1] else _long_form(escape[0]), token)
    return token if token[0] in "'#" else _TIME_WITHOUT_SECONDS.sub(r"\g<0>:00", token)


def _long_form(escape: str) -> str:
    return "\\u001b" if escape == "\\e" else escape


def _trim(line: list[str]) -> None:
    while not line[-1].strip():
        line.pop()


def _drop_last_comma(line: list[str]) -> None:
    last = next(at for at in reversed(range(len(line))) if line[at].strip())
    if line[last] == ",":
        del line[last]
