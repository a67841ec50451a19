"""Where each pane goes, for any size of terminal."""

from textual.geometry import Region

from tui.panes.all_panes import Panes
from tui.panes.overlays import too_small
from tui.panes.pane import Pane
from tui.state.screen import ScreenState
from tui.state.selection import encounters_on_offer, is_exploring

_SHEET_FROM, _THREE_COLUMNS_FROM = 110, 180
_BORDERS = 2
_LEAST_LOG = 6
_LEAST_ROOM, _LEAST_MAP, _GOOD_MAP = 10, 5, 7
_LEAST_SIDE = 40  # a hero's row, as far as the first condition


def arrange(state: ScreenState, panes: Panes, width: int, height: int) -> dict[Pane, Region]:
    return {getattr(panes, name): region for name, region in _by_name(state, panes, width, height).items()}


def _by_name(state: ScreenState, panes: Panes, width: int, height: int) -> dict[str, Region]:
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
    if is_exploring(campaign):
        return regions | _exploring(panes, body, heroes, len(campaign.monsters))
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


def _exploring(panes: Panes, body: Region, heroes: int, monsters: int) -> dict[str, Region]:
    """Monsters that have arrived come before the map, which shows if there is space left for it."""
    regions = {}
    log_width = body.width * 63 // 100 if body.width >= _SHEET_FROM else body.width
    most = min(body.height // 2, body.height - _LEAST_ROOM)
    # The room's text has been read by the time that dice are rolled, so it gives way to their working.
    working = min(panes.roll_log.height_of_last_roll(log_width - 2 * _BORDERS) + _BORDERS, most)
    top, regions["roll_log"] = body.split_horizontal(-max(_LEAST_LOG, body.height * 2 // 5 - 2, working))
    if log_width < body.width:
        regions["roll_log"], regions["sheet"] = regions["roll_log"].split_vertical(log_width)
    side = max(min(_LEAST_SIDE, body.width // 2), body.width - max(_LEAST_SIDE, body.width * 5 // 12))
    regions["room"], right = top.split_vertical(-side)
    regions["party"], rest = right.split_horizontal(min(heroes, right.height // 2))
    foes = monsters + _BORDERS
    if not monsters:
        regions["map"] = rest
    elif rest.height >= min(foes + _LEAST_MAP, 2 * _GOOD_MAP):
        regions["monsters"], regions["map"] = rest.split_horizontal(min(foes, max(_GOOD_MAP, rest.height - _LEAST_MAP)))
    else:
        regions["monsters"] = rest
    return regions
