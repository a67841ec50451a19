"""What one cell of a spreadsheet says, as the campaign file would hold it, and the reverse."""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from typing import Any

import tomli_w

from engine.common.errors import BadValue, FileProblem, Malformed
from engine.common.text import brief, fold, plain_signs
from engine.files.parsing import parsed
from engine.model import lore
from engine.model.state import Asset
from engine.schema.gear import with_known_effects

_NOTHING = ("", "none", "n/a")
_NO = ("no", "false", "0", "?")  # in a list
_YES = ("yes", "true")
_BETWEEN_NAMES = re.compile(r"[,;\n](?![^(]{0,80}\))")  # but not inside brackets
_BETWEEN_WORDS = re.compile(r"[,;\n/|&]| and ", re.IGNORECASE)
_JOINING = re.compile(r" (?:and|or|&) |/", re.IGNORECASE)
_DIE = re.compile(r"(?<!\w)[0-9]*d[0-9]+(?!\w)", re.IGNORECASE)
_WITH_DICE = re.compile(
    r"(.{1,200}?)(?: ?[-:=])?(?: ?[(\[]| )([0-9]*d[0-9]+(?: ?[+-] ?(?:[0-9]*d)?[0-9]+)*)(?: damage| dmg)?[)\]]?",
    re.IGNORECASE,
)
_DECIMAL = re.compile(r"[+-]?[0-9]{1,18}(?:[.,][0-9]{1,18})?(?:e[+-]?[0-9]{1,2})?", re.IGNORECASE)
_THOUSANDS = {",": ",", ";": "."}  # by what parts the cells


def is_blank(cell: str) -> bool:
    return plain_signs(fold(cell)).strip("-.") in _NOTHING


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
    if is_blank(cell) or fold(cell) in _NO:
        return []
    if fold(cell) in _YES:
        raise BadValue(cell, "names, with commas between")
    between = _BETWEEN_WORDS if key in ("resists", "weak_to") else _BETWEEN_NAMES
    names = (re.sub(r"^and ", "", name.strip()) for name in between.split(cell.removesuffix(".")) if name.strip())
    if key not in ("weapons", "spells"):
        return list(names)
    return [_armed(one) for name in names for one in _apart(name)]


def _apart(name: str) -> list[str]:
    """Sleep and Web are two, since each stands alone. A ball and chain is one."""
    parts = [part.strip() for part in _JOINING.split(name)]
    return parts if len(parts) > 1 and all(map(_stands_alone, parts)) else [name]


def _stands_alone(name: str) -> bool:
    is_a_weapon = fold(name) in (*lore.WEAPON_KINDS, *lore.COMMON_WEAPONS)
    return is_a_weapon or bool(_DIE.search(name)) or with_known_effects(Asset(name)) != Asset(name)


def _armed(name: str) -> str | dict[str, str]:
    """Dice are never left in a name, where they would look like its damage and do nothing."""
    found = _WITH_DICE.fullmatch(plain_signs(name))
    if _DIE.search(found[1] if found else name):
        raise BadValue(name, "a name and then its damage, such as claws (2d6)")
    return {"name": found[1], "damage": found[2]} if found else name


def of_entries(held: list[Any], key: str) -> str:
    """Plain names wherever those would read back the same."""
    if all(isinstance(one, str) for one in held):
        with suppress(Malformed):
            if entries(plain := ", ".join(held), key) == held:
                return plain
    return inline_toml(held)


def toml_value(cell: str) -> Any:
    try:
        data, _ = parsed(f"cell = {cell}")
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
