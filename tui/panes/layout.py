"""Where each pane goes, for any size of terminal. The lists take what they hold, and the cards and the log the rest."""

from textual.geometry import Region

from engine.rules import mazes
from tui.panes.all_panes import Panes
from tui.panes.overlays import is_cramped, too_small
from tui.panes.pane import with_the_dead_folded
from tui.panes.stacking import BORDERS, Bid, Places, bid, packed, stack
from tui.state.screen import ScreenState
from tui.state.selection import encounters_on_offer, is_exploring

_WIDE_FROM, _VAST_FROM = 110, 170
_LEAST_PANE, _LEAST_LOG, _USUAL_LOG = 4, 6, 8
_LEAST_ROOM, _LEAST_MAP, _GOOD_MAP = 10, 5, 7
_MOST_RESULTS = 5
_LEAST_SIDE = 40  # a hero's row, as far as the first condition


def arrange(state: ScreenState, panes: Panes, width: int, height: int) -> Places:
    screen = Region(0, 0, width, height)
    if too_small(width, height) or (state.page and state.page.fills_screen):
        return {panes.whole: screen}
    header, rest = screen.split_horizontal(panes.header.height(width))
    body, prompt = rest.split_horizontal(-panes.prompt.height(width))
    places: Places = {panes.header: header, panes.prompt: prompt}
    places |= {panes.page: body} if state.page else _Arranger(state, panes).arranged(body, is_cramped(width, height))
    if results := min(panes.results.height(width), _MOST_RESULTS, body.height // 3):
        places[panes.results] = body.split_horizontal(-results - BORDERS)[1]
    return places


def unmeasured(panes: Panes, width: int, height: int) -> Places:
    """Enough to play on with, for as long as measuring some pane meets a fault."""
    header, rest = Region(0, 0, width, height).split_horizontal(1)
    log, prompt = rest.split_horizontal(-_LEAST_PANE)
    return {panes.header: header, panes.prompt: prompt, panes.roll_log: log}


class _Arranger:
    def __init__(self, state: ScreenState, panes: Panes) -> None:
        self._state, self._panes, campaign = state, panes, state.campaign
        self._map = panes.map if campaign.encounters else panes.first_steps
        # An empty list has two lines of advice.
        self._heroes = (len(with_the_dead_folded(campaign.party)) or 2) + BORDERS
        self._foes = (len(with_the_dead_folded(campaign.monsters)) + len(encounters_on_offer(campaign)) or 2) + BORDERS

    def arranged(self, body: Region, is_cramped: bool) -> Places:
        if is_cramped or body.height < 2 * _LEAST_LOG:
            return self.cramped(body)
        if is_exploring(self._state.campaign):
            return self.wide_maze(body) if body.width >= _WIDE_FROM else self.maze(body)
        return self.wide_fight(body) if body.width >= _WIDE_FROM else self.fight(body)

    def fight(self, body: Region) -> Places:
        """The moves and what is to be read out come first, and then the living. The Party pane stands for the lists."""
        panes, lists = self._panes, self._heroes + self._foes - 1
        log = max(_LEAST_PANE + 1, min(self._for_reading_out(body), body.height * 2 // 5))
        moves = self._for_moves(body.width)
        needs = [
            *[Bid(panes.card, moves, moves)] * bool(moves),
            Bid(panes.party, min(lists, _USUAL_LOG), min(lists, body.height * 2 // 3 + 1)),
            Bid(panes.roll_log, log, max(log, _USUAL_LOG)),
        ]
        places = packed(body, needs, order=(panes.party, panes.roll_log, panes.card), filler=panes.roll_log)
        spare = places[panes.roll_log].height - max(_USUAL_LOG, body.height // 3) if panes.roll_log in places else 0
        if moves and spare > 0 and (whole := bid(panes.card, body.width).most) - moves <= spare:
            needs[0] = Bid(panes.card, whole, whole)
            places = packed(body, needs, order=(panes.party, panes.roll_log, panes.card), filler=panes.roll_log)
        top = places.pop(panes.party)
        return self._lists(top, shared=1) | places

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
        needs = [card if campaign.fight else sheet]
        order = (panes.card, chosen, panes.next_card, panes.room, panes.map)
        return self._lists(top) | {panes.roll_log: log} | stack(right, needs, extras, order=order)

    def maze(self, body: Region) -> Places:
        """Monsters that have arrived come before the map, which shows if there is space left for it."""
        panes = self._panes
        side = max(min(_LEAST_SIDE, body.width // 2), body.width - max(_LEAST_SIDE, body.width * 5 // 12))
        aloud = panes.room.least_height(body.width - side - BORDERS) + BORDERS
        if aloud > body.height - _LEAST_PANE + 1:
            return self.cramped(body)
        log = max(
            min(max(_LEAST_LOG, body.height * 2 // 5 - 2), body.height - aloud),
            self._for_working(body.width, min(body.height // 2, body.height - _LEAST_ROOM)),
        )
        top, below = body.split_horizontal(-log)
        room, right = top.split_vertical(-side)
        party, rest = right.split_horizontal(min(self._heroes, right.height // 2))
        places: Places = {panes.room: room, panes.party: party, panes.roll_log: below}
        if not self._state.campaign.monsters:
            return places | {self._map: rest}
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
        chart, most = bid(self._map, right.width, _GOOD_MAP), body.height // 2
        needs = [Bid(panes.party, min(self._heroes, _LEAST_LOG), min(self._heroes, most))]
        if self._state.campaign.monsters:
            needs.append(Bid(panes.monsters, min(self._foes, _LEAST_LOG), self._foes))
        needs.append(chart._replace(most=min(chart.most, most)))
        sheet = [bid(panes.sheet, right.width, _LEAST_LOG)] * bool(self._state.campaign.creatures)
        return places | stack(right, needs, sheet, filler=self._map)

    def cramped(self, body: Region) -> Places:
        """The pane with the focus, and the end of the log. Others show only if they fit whole."""
        panes, campaign = self._panes, self._state.campaign
        lists = [Bid(panes.monsters, self._foes, self._foes), Bid(panes.party, self._heroes, self._heroes)]
        if is_exploring(campaign):
            lists = [bid(panes.room, body.width), *lists[not campaign.monsters :]]
        else:
            order = len(campaign.fight.seats) + BORDERS if campaign.fight else 0
            lists.append(Bid(panes.initiative, order, order))
        chosen = campaign.creatures.get(self._state.selection.creature or 0)
        aimed_at = (
            (panes.party if chosen and chosen.side == "party" else panes.monsters) if panes.card.has_focus else None
        )
        focused = next((one for one in lists if one.pane.has_focus or one.pane is aimed_at), None)
        if focused is None:
            return {panes.initiative if panes.initiative.has_focus else panes.roll_log: body}
        lists.remove(focused)
        moves, least = min(self._for_moves(body.width), _LEAST_PANE), _LEAST_PANE - 1
        working = self._for_reading_out(body) or self._for_working(body.width, body.height)
        log = max(_LEAST_PANE, min(working, body.height - _LEAST_PANE - max(0, moves - 1)))
        if focused.pane is panes.room and not working > BORDERS:
            least = min(panes.room.least_height(body.width - BORDERS) + BORDERS, body.height)
        needs = [
            *[Bid(panes.card, moves, moves)] * bool(moves),
            focused._replace(least=least, most=max(focused.most, least)),
            Bid(panes.roll_log, log, log),
        ]
        shown = (panes.room, panes.initiative, panes.party, panes.monsters, panes.roll_log, panes.card)
        return packed(body, needs, lists, order=shown, filler=panes.roll_log)

    def _for_lists(self, body: Region) -> int:
        """The log gives up a line or two if that lets everyone be seen."""
        usual, everyone = body.height * 3 // 5, self._heroes + self._foes
        return (
            everyone if everyone <= min(usual + 2, body.height - _LEAST_LOG) else min(usual, body.height - _LEAST_LOG)
        )

    def _lists(self, top: Region, shared: int = 0) -> Places:
        """The Party pane's bottom edge may be `shared` with the Monsters pane."""
        panes = self._panes
        order, sides = top.split_vertical(min(28, max(24, top.width * 3 // 10 + 1)))
        rows = min(self._heroes, max(sides.height // 2 + shared, sides.height - self._foes + shared))
        party, monsters = sides.split_horizontal(rows)
        return {panes.initiative: order, panes.party: party, panes.monsters: monsters.grow((shared, 0, 0, 0))}

    def _for_moves(self, width: int) -> int:
        rows = self._panes.card.least_height(width - BORDERS)
        return min(rows, 3) + BORDERS if rows else 0

    def _for_reading_out(self, body: Region) -> int:
        rows = self._panes.roll_log.height_of_round_up(body.width - 2 * BORDERS)
        return rows + BORDERS if rows else 0

    def _for_working(self, width: int, most: int) -> int:
        """A room's text has been read by the time that dice are rolled, so it gives way to their working."""
        rows = self._panes.roll_log.height_of_last_roll(width - 2 * BORDERS) + BORDERS
        return min(rows, most)
