"""What one cell of a spreadsheet says, as the campaign file would hold it, and the reverse."""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from typing import Any

import tomli_w

from engine.common.errors import BadValue, FileProblem, Malformed
from engine.common.text import brief, fold, plain_signs
from engine.dice.formulas import formula
from engine.files.parsing import parsed
from engine.schema import lists
from engine.schema.entries import KIND

_NO = ("no", "false", "0", "?")  # in a list
_YES = ("yes", "true")
_BOTH = re.compile(
    rf"(?:(?P<total>[0-9]{{1,7}}) ?\( ?(?P<dice>{lists.DICE}) ?\)"
    rf"|(?P<before>{lists.DICE}) ?\((?P<after>[0-9]{{1,7}})\))"
    r"(?P<words> [^0-9]+)?",
    re.IGNORECASE,
)
_WITH_WORDS = re.compile(rf"([0-9]+|{lists.DICE})(?: ?(\([^0-9()]+\))| hp| hit points| damage| dmg)", re.IGNORECASE)
_DECIMAL = re.compile(r"[+-]?[0-9]{1,18}(?:[.,][0-9]{1,18})?(?:e[+-]?[0-9]{1,2})?", re.IGNORECASE)
_THOUSANDS = {",": ",", ";": "."}  # by what parts the cells


def amount(cell: str, key: str) -> tuple[str, bool]:
    """The number or the dice in "115 (10d12+50)", "2d6 Claws" or "9 (scales)", and whether they say all of it."""
    text = " ".join(plain_signs(cell).split())
    if both := _BOTH.fullmatch(text):
        total, dice = int(both["total"] or both["after"]), both["dice"] or both["before"]
        agree = abs(formula(dice).average - total) <= 1
        return dice if agree or key == "damage" else str(total), agree and not both["words"]
    if key == "damage" and isinstance(attack := lists.armed(text), dict):
        return attack["damage"], False
    if found := _WITH_WORDS.fullmatch(text):
        return found[1], not found[2]
    return cell, True


def number(cell: str, separator: str) -> str | int:
    """A whole number as a spreadsheet may show one. Anything else, such as dice, is left for its reader."""
    text = plain_signs(unicodedata.normalize("NFKC", cell))
    if re.fullmatch(r"[0-9]+(?: ?[-+] ?[0-9]+)+", text):  # a range or a date, which would pass for a sum
        raise BadValue(cell, "one number, or dice such as 2d6")
    if both := re.fullmatch(r"([1-9][0-9]{0,2}([.,])[0-9]{3})(?!\2)[.,]0+", text):
        return int(both[1].replace(both[2], ""))
    grouped = re.fullmatch(r"[1-9][0-9]{0,2}([., '’])[0-9]{3}(?:\1[0-9]{3}){0,4}", text)
    if grouped and (grouped[1] not in ".," or grouped[1] == _THOUSANDS.get(separator)):
        return int(text.replace(grouped[1], ""))
    if grouped:
        raise BadValue(cell, f'a number with no "{grouped[1]}", which could mark either thousands or a fraction')
    if _DECIMAL.fullmatch(text) and (value := Decimal(text.replace(",", "."))) == int(value):
        return int(value)
    return text


def entries(cell: str, key: str) -> list[Any]:
    """Names with commas between, or else a list as the campaign file has it."""
    if cell.startswith(("[", "{")):
        found = toml_value(cell)
        return found if isinstance(found, list) else [found]
    if fold(cell) in _NO:
        return []
    if fold(cell) in _YES:
        raise BadValue(cell, "names, with commas between")
    field = KIND.field_for(key)
    found = field.worded(cell) if field and field.worded else lists.words(cell)
    for one in found if key in ("weapons", "spells") else ():
        if isinstance(one, str) and lists.DIE.search(one):  # they would look like its damage, and do nothing
            raise BadValue(one, "a name and its damage, such as claws (2d6)")
    return found


def of_entries(held: list[Any], key: str) -> str:
    """Plain names wherever those would read back the same."""
    if all(isinstance(one, str) for one in held):
        with suppress(Malformed):
            if entries(plain := ", ".join(held), key) == held:
                return plain
    return inline_toml(held)


def toml_value(cell: str) -> Any:
    try:
        data = parsed(f"cell = {cell}")
    except FileProblem as problem:
        cause = re.sub(r"^line [0-9]+: | The line reads.*", "", str(problem))
        raise Malformed(
            f'"{brief(cell, 40)}" starts with a bracket, as a list in a campaign file does. {cause}'
        ) from None
    if len(data) > 1:
        raise BadValue(cell, "nothing after the closing bracket")
    return data["cell"]


def inline_toml(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(inline_toml, value))}]"
    if isinstance(value, dict):
        pairs = (tomli_w.dumps({key: 0}).removesuffix("0\n") + inline_toml(own) for key, own in value.items())
        return f"{{ {', '.join(pairs)} }}"
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")
