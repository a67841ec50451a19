"""Letters large enough to read across a room."""

from engine.common.text import without_case

_GLYPH_NAMES = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789'-.! "
# Five rows of pixels, with a space between one glyph and the next.
_PIXELS = """\
.#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #...# #..# .#. ##. .#.. ##. .## ### #.# #.# #...# #.# #.# ### ### .#. ##. ##. #.# ### .## ### ### ### # .. . # .
#.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ##.## ##.# #.# #.# #.#. #.# #.. .#. #.# #.# #...# #.# #.# ..# #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# # .. . # .
### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. #.#.# #.## #.# ##. #.#. ##. .#. .#. #.# #.# #.#.# .#. .#. .#. #.# .#. .#. .#. ### ##. ### .#. ### ### . ## . # .
#.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #...# #..# #.# #.. #.#. #.# ..# .#. #.# #.# ##.## #.# .#. #.. #.# .#. #.. ..# ..# ..# #.# .#. #.# ..# . .. . . .
#.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #...# #..# .#. #.. .### #.# ##. .#. ### .#. #...# #.# .#. ### ### ### ### ##. ..# ##. ### .#. ### ##. . .. # # ."""  # noqa: E501
_GLYPHS = dict(zip(_GLYPH_NAMES, zip(*(row.split() for row in _PIXELS.splitlines()), strict=True), strict=True))
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def banner(text: str, width: int, *, tall: bool, halves: bool = True) -> list[str]:
    """Five rows if `tall` and they fit, else three drawn in `halves`. None if it cannot be drawn at all."""
    letters = without_case(text).upper()
    if not letters or not set(letters) <= _GLYPHS.keys():
        return []
    rows = [".".join(_GLYPHS[letter][y] for letter in letters) for y in range(5)]
    if tall and len(rows[0]) * 2 <= width:
        return [row.replace("#", "██").replace(".", "  ") for row in rows]
    if not halves or len(rows[0]) > width:
        return []
    rows.append("." * len(rows[0]))
    return ["".join(_HALVES[top + low] for top, low in zip(*rows[y : y + 2], strict=True)) for y in (0, 2, 4)]
