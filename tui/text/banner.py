"""Letters large enough to read across a room."""

from engine.common.text import without_case

# Five rows of pixels, with a space between one glyph and the next.
_SHEETS = {
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ": """
.#. ##. .## ##. ### ### .## #.# ### ..# #.# #.. #...# #..# .#. ##. .#.. ##. .## ### #.# #.# #...# #.# #.# ###
#.# #.# #.. #.# #.. #.. #.. #.# .#. ..# #.# #.. ##.## ##.# #.# #.# #.#. #.# #.. .#. #.# #.# #...# #.# #.# ..#
### ##. #.. #.# ##. ##. #.# ### .#. ..# ##. #.. #.#.# #.## #.# ##. #.#. ##. .#. .#. #.# #.# #.#.# .#. .#. .#.
#.# #.# #.. #.# #.. #.. #.# #.# .#. #.# #.# #.. #...# #..# #.# #.. #.#. #.# ..# .#. #.# #.# ##.## #.# .#. #..
#.# ##. .## ##. ### #.. .## #.# ### .#. #.# ### #...# #..# .#. #.. .### #.# ##. .#. ### .#. #...# #.# .#. ###""",
    "0123456789'-.,!?:;\"()[]=+/ ": """
### .#. ##. ##. #.# ### .## ### ### ### # .. . .. # ##. . .. #.# .# #. ## ## ... ... ..# .
#.# ##. ..# ..# #.# #.. #.. ..# #.# #.# # .. . .. # ..# # .# #.# #. .# #. .# ### .#. ..# .
#.# .#. .#. .#. ### ##. ### .#. ### ### . ## . .. # .#. . .. ... #. .# #. .# ... ### .#. .
#.# .#. #.. ..# ..# ..# #.# .#. #.# ..# . .. . .# . ... # .# ... #. .# #. .# ### .#. #.. .
### ### ### ##. ..# ##. ### .#. ### ##. . .. # #. # .#. . #. ... .# #. ## ## ... ... #.. .""",
    "★☠": """
..#.. .###.
##### #.#.#
.###. #####
.###. .###.
#...# .#.#.""",
    "БГДЖИЛПУФЦЧШЩЪЫЬЭЮЯЄ": """
### ### .###. #.#.# #...# .### ### #.# .###. #.#. #.# #.#.# #.#.#. ##.. #...# #.. ##. #..#. .## .##
#.. #.. .#.#. #.#.# #..## .#.# #.# #.# #.#.# #.#. #.# #.#.# #.#.#. .#.. #...# #.. ..# #.#.# #.# #..
##. #.. .#.#. .###. #.#.# .#.# #.# .## #.#.# #.#. ### #.#.# #.#.#. .##. ##..# ##. .## ###.# .## ##.
#.# #.. ##### #.#.# ##..# .#.# #.# ..# .###. #### ..# #.#.# ###### .#.# #.#.# #.# ..# #.#.# #.# #..
##. #.. #...# #.#.# #...# #..# #.# ##. ..#.. ...# ..# ##### .....# .##. ##..# ##. ##. #..#. #.# .##""",
    "ΔΘΛΞΣΨΩ": """
..#.. .##. .#. ### #### #.#.# .###.
.#.#. #..# #.# ... .#.. #.#.# #...#
.#.#. #### #.# ### ..#. .###. #...#
#...# #..# #.# ... .#.. ..#.. .#.#.
##### .##. #.# ### #### ..#.. ##.##""",
}
_GLYPHS = {
    letter: glyph
    for letters, sheet in _SHEETS.items()
    for letter, glyph in zip(letters, zip(*map(str.split, sheet.strip().splitlines()), strict=True), strict=True)
}
_LOOKALIKES = str.maketrans("АВЕЗКМНОРСТХІЈЅҐΑΒΓΕΖΗΙΚΜΝΟΠΡΤΥΦΧ“”«»–—", 'ABE3KMHOPCTXIJSГABГEZHIKMNOПPTYФX""""--')
_HALVES = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


def lettering(text: str, width: int, height: int, *, halves: bool = True) -> list[str]:
    """On one line, as large as fits. None if it does not, or if the font lacks a letter."""
    pixels = _pixels(text)
    size = min(width // len(pixels[0]), height * 2 // 5) if pixels else 0
    if size and not halves:  # whole rows alone, so the letters may be narrower than they should
        across, down = min(size, height // 5 * 2), max(1, size // 2)
        return [row.replace("#", "█").replace(".", " ") for row in _enlarged(pixels, across, down)] if across else []
    rows = _enlarged(pixels, size, size)
    rows += ["." * len(row) for row in rows[: len(rows) % 2]]
    return ["".join(_HALVES[a + b] for a, b in zip(*rows[y : y + 2], strict=True)) for y in range(0, len(rows), 2)]


def span_of(text: str) -> int:
    """The cells that it takes in the smallest lettering, or 0 if it cannot be drawn."""
    return len(pixels[0]) if (pixels := _pixels(text)) else 0


def _pixels(text: str) -> list[str]:
    letters = without_case(text).upper().translate(_LOOKALIKES)
    if not letters or not set(letters) <= _GLYPHS.keys():
        return []
    return [".".join(_GLYPHS[letter][y] for letter in letters) for y in range(5)]


def _enlarged(pixels: list[str], across: int, down: int) -> list[str]:
    return ["".join(pixel * across for pixel in row) for row in pixels for _ in range(down)]
