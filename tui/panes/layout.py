"""Where each pane goes, for any size of terminal."""

from textual.geometry import Region

from tui.panes import prompt as bars
from tui.state.screen import ScreenState
from tui.state.selection import encounters_on_offer
from tui.text.lines import Drawing, centred, wrapped

LEAST_WIDTH, LEAST_HEIGHT = 70, 20
_SHEET_FROM, _THREE_COLUMNS_FROM = 110, 180
_BORDERS = 2
_LEAST_LOG = 6


def too_small(width: int, height: int) -> bool:
    return width < LEAST_WIDTH or height < LEAST_HEIGHT


def plea_for_room(width: int, height: int) -> Drawing:
    needed = f"mazectl needs {LEAST_WIDTH}×{LEAST_HEIGHT}, and is best from 80×24."
    text = f"This terminal is too small: {width}×{height}. {needed}"
    lines = [centred(line, width) for line in wrapped([(text, "warn")], width)]
    return Drawing([*[[]] * ((height - len(lines)) // 2), *lines])


def arrange(state: ScreenState, width: int, height: int) -> dict[str, Region]:
    screen = Region(0, 0, width, height)
    if too_small(width, height) or (state.page and state.page.fills_screen):
        return {"whole": screen}
    header, rest = screen.split_horizontal(bars.header_height(state, width))
    body, prompt = rest.split_horizontal(-bars.prompt_height(state, width))
    regions = {"header": header, "prompt": prompt}
    if state.page:
        return regions | {"page": body}
    campaign = state.campaign
    heroes = max(2, len(campaign.party)) + _BORDERS
    foes = max(2, len(campaign.monsters) + len(encounters_on_offer(campaign))) + _BORDERS
    if width >= _THREE_COLUMNS_FROM:
        left, regions["log"] = body.split_vertical(width * 57 // 100)
        top, regions["sheet"] = left.split_horizontal(-min(18, height * 2 // 5))
    else:
        usual = height // 2 - (header.height - 1)
        # The log gives up a line or two if that lets everyone be seen.
        everyone_fits = usual < heroes + foes <= min(usual + 2, body.height - _LEAST_LOG)
        top, regions["log"] = body.split_horizontal(heroes + foes if everyone_fits else usual)
        if width >= _SHEET_FROM:
            regions["log"], regions["sheet"] = regions["log"].split_vertical(width * 63 // 100)
    regions["initiative"], sides = top.split_vertical(min(32, max(24, top.width * 3 // 10 + 1)))
    party = min(heroes, max(sides.height // 2, sides.height - foes))
    regions["party"], regions["monsters"] = sides.split_horizontal(party)
    return regions
