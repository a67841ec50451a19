"""Where each pane goes, for any size of terminal. The lists take what they hold, and the cards and the log the rest."""

from textual.geometry import Region

from engine.rules import mazes
from tui.panes.all_panes import Panes
from tui.panes.overlays import is_cramped, too_small
from tui.panes.stacking import BORDERS, Bid, Places, bid, stack
from tui.state.screen import ScreenState
from tui.state.selection import encounters_on_offer, is_exploring

_WIDE_FROM, _VAST_FROM = 110, 170
_LEAST_PANE, _LEAST_LOG, _USUAL_LOG = 4, 6, 8
_LEAST_ROOM, _LEAST_MAP, _GOOD_MAP = 10, 5, 7
_LEAST_SIDE = 40  # a hero's row, as far as the first condition


def arrange(state: ScreenState, panes: Panes, width: int, height: int) -> Places:
    screen = Region(0, 0, width, height)
    if too_small(width, height) or (state.page and state.page.fills_screen):
        return {panes.whole: screen}
    header, rest = screen.split_horizontal(panes.header.height(width))
    body, prompt = rest.split_horizontal(-panes.prompt.height(width))
    places: Places = {panes.header: header, panes.prompt: prompt}
    if state.page:
        return places | {panes.page: body}
    table = _Table(state, panes)
    if is_cramped(width, height) or body.height < 2 * _LEAST_LOG:
        return places | table.cramped(body)
    if is_exploring(state.campaign):
        return places | (table.wide_maze(body) if width >= _WIDE_FROM else table.maze(body))
    return places | (table.wide_fight(body) if width >= _WIDE_FROM else table.fight(body))


class _Table:
    def __init__(self, state: ScreenState, panes: Panes) -> None:
        self._state, self._panes, campaign = state, panes, state.campaign
        # An empty list has two lines of advice.
        self._heroes = (len(campaign.party) or 2) + BORDERS
        self._foes = (len(campaign.monsters) + len(encounters_on_offer(campaign)) or 2) + BORDERS

    def fight(self, body: Region) -> Places:
        """The card has only the rows that the lists and the log can spare."""
        panes = self._panes
        top, below = body.split_horizontal(self._for_lists(body))
        log = max(_USUAL_LOG, body.height * 2 // 5)
        card, bids = bid(panes.card, body.width, _LEAST_PANE), [Bid(panes.roll_log, min(log, below.height), log)]
        return self._lists(top) | stack(below, bids, [card], order=(panes.card, panes.roll_log))

    def wide_fight(self, body: Region) -> Places:
        panes, campaign = self._panes, self._state.campaign
        side = body.width * 2 // 5
        if is_vast := body.width >= _VAST_FROM:
            left, right = body.split_vertical(-side)
            top, log = left.split_horizontal(self._for_lists(body))
        else:
            top, below = body.split_horizontal(self._for_lists(body))
            log, right = below.split_vertical(-side)
        chosen = panes.first_steps if self._state.selection.row is None else panes.sheet
        card, sheet = bid(panes.card, side, _LEAST_PANE), bid(chosen, side, _LEAST_PANE + 1)
        extras = [bid(panes.room, side)] if campaign.fight and mazes.here(campaign) else []
        extras.append(bid(panes.next_card, side))
        if is_vast and mazes.here(campaign):
            extras.append(bid(panes.map, side, _GOOD_MAP))
        if campaign.active:  # its own sheet would say little that its card does not
            extras.insert(len(extras) if campaign.active.id == self._state.selection.creature else 0, sheet)
        needs = [card if campaign.active else sheet]
        order = (panes.card, chosen, panes.next_card, panes.room, panes.map)
        return self._lists(top) | {panes.roll_log: log} | stack(right, needs, extras, order=order)

    def maze(self, body: Region) -> Places:
        """Monsters that have arrived come before the map, which shows if there is space left for it."""
        panes = self._panes
        log = max(
            _LEAST_LOG,
            body.height * 2 // 5 - 2,
            self._for_working(body.width, min(body.height // 2, body.height - _LEAST_ROOM)),
        )
        top, below = body.split_horizontal(-log)
        side = max(min(_LEAST_SIDE, body.width // 2), body.width - max(_LEAST_SIDE, body.width * 5 // 12))
        room, right = top.split_vertical(-side)
        party, rest = right.split_horizontal(min(self._heroes, right.height // 2))
        places: Places = {panes.room: room, panes.party: party, panes.roll_log: below}
        if not self._state.campaign.monsters:
            return places | {panes.map: rest}
        if rest.height < min(self._foes + _LEAST_MAP, 2 * _GOOD_MAP):
            return places | {panes.monsters: rest}
        monsters, chart = rest.split_horizontal(min(self._foes, max(_GOOD_MAP, rest.height - _LEAST_MAP)))
        return places | {panes.monsters: monsters, panes.map: chart}

    def wide_maze(self, body: Region) -> Places:
        panes = self._panes
        left, right = body.split_vertical(body.width * 27 // 50)
        log = max(_LEAST_LOG, self._for_working(left.width, min(body.height // 2, body.height - _LEAST_ROOM)))
        needs = [Bid(panes.roll_log, log, log), bid(panes.room, left.width, _LEAST_PANE)]
        ahead = bid(panes.ahead, left.width, _LEAST_PANE)
        places = stack(left, needs, [ahead], order=(panes.room, panes.ahead, panes.roll_log))
        chart, most = bid(panes.map, right.width, _GOOD_MAP), body.height // 2
        needs = [Bid(panes.party, min(self._heroes, _LEAST_LOG), min(self._heroes, most))]
        if self._state.campaign.monsters:
            needs.append(Bid(panes.monsters, min(self._foes, _LEAST_LOG), self._foes))
        needs.append(chart._replace(most=min(chart.most, most)))
        return places | stack(right, needs, [bid(panes.sheet, right.width, _LEAST_LOG)], filler=panes.map)

    def cramped(self, body: Region) -> Places:
        """The pane with the focus, and the end of the log. Others show only if they fit whole."""
        panes, campaign = self._panes, self._state.campaign
        lists = [Bid(panes.monsters, self._foes, self._foes), Bid(panes.party, self._heroes, self._heroes)]
        if is_exploring(campaign):
            lists = [bid(panes.room, body.width), *lists[not campaign.monsters :]]
        else:
            order = len(campaign.fight.seats) + BORDERS if campaign.fight else 0
            lists.append(Bid(panes.initiative, order, order))
        focused = next((one for one in lists if one.pane.has_focus), None)
        if focused is None:
            return {panes.initiative if panes.initiative.has_focus else panes.roll_log: body}
        lists.remove(focused)
        log = max(_LEAST_PANE, self._for_working(body.width, body.height - _LEAST_PANE - 1))
        needs = [
            focused._replace(least=_LEAST_PANE - 1, most=max(focused.most, _LEAST_PANE - 1)),
            Bid(panes.roll_log, log, log),
        ]
        extras = [*lists, bid(panes.card, body.width)]
        shown = (panes.room, panes.initiative, panes.party, panes.monsters, panes.card, panes.roll_log)
        return stack(body, needs, extras, order=shown)

    def _for_lists(self, body: Region) -> int:
        """The log gives up a line or two if that lets everyone be seen."""
        usual, everyone = body.height * 3 // 5, self._heroes + self._foes
        return (
            everyone if everyone <= min(usual + 2, body.height - _LEAST_LOG) else min(usual, body.height - _LEAST_LOG)
        )

    def _lists(self, top: Region) -> Places:
        panes = self._panes
        order, sides = top.split_vertical(min(28, max(24, top.width * 3 // 10 + 1)))
        party, monsters = sides.split_horizontal(min(self._heroes, max(sides.height // 2, sides.height - self._foes)))
        return {panes.initiative: order, panes.party: party, panes.monsters: monsters}

    def _for_working(self, width: int, most: int) -> int:
        """A room's text has been read by the time that dice are rolled, so it gives way to their working."""
        rows = self._panes.roll_log.height_of_last_roll(width - 2 * BORDERS) + BORDERS
        return min(rows, most)
