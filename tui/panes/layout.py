"""Where each pane goes, for any size of terminal."""

from textual.geometry import Region

from tui.panes.all_panes import Panes
from tui.panes.overlays import too_small
from tui.state.screen import ScreenState
from tui.state.selection import encounters_on_offer

_SHEET_FROM, _THREE_COLUMNS_FROM = 110, 180
_BORDERS = 2
_LEAST_LOG = 6


def arrange(state: ScreenState, panes: Panes, width: int, height: int) -> dict[str, Region]:
    screen = Region(0, 0, width, height)
    if too_small(width, height) or (state.page and state.page.fills_screen):
        return {"whole": screen}
    header, rest = screen.split_horizontal(panes.header.height(width))
    body, prompt = rest.split_horizontal(-panes.prompt.height(width))
    regions = {"header": header, "prompt": prompt}
    if state.page:
        return regions | {"page": body}
    campaign = state.campaign
    heroes = max(2, len(campaign.party)) + _BORDERS
    foes = max(2, len(campaign.monsters) + len(encounters_on_offer(campaign))) + _BORDERS
    if width >= _THREE_COLUMNS_FROM:
        left, regions["roll_log"] = body.split_vertical(width * 57 // 100)
        top, regions["sheet"] = left.split_horizontal(-min(18, height * 2 // 5))
    else:
        usual = height // 2 - (header.height - 1)
        # The log gives up a line or two if that lets everyone be seen.
        everyone_fits = usual < heroes + foes <= min(usual + 2, body.height - _LEAST_LOG)
        top, regions["roll_log"] = body.split_horizontal(heroes + foes if everyone_fits else usual)
        if width >= _SHEET_FROM:
            regions["roll_log"], regions["sheet"] = regions["roll_log"].split_vertical(width * 63 // 100)
    regions["initiative"], sides = top.split_vertical(min(32, max(24, top.width * 3 // 10 + 1)))
    party = min(heroes, max(sides.height // 2, sides.height - foes))
    regions["party"], regions["monsters"] = sides.split_horizontal(party)
    return regions
