"""The Room pane: what to read aloud, what only the Maze Controller knows, and what the party might do."""

from engine.common.text import listed
from engine.dice.odds import percent
from engine.model.state import Campaign, Encounter, Gear
from engine.rules import finishing, mazes
from engine.schema import slips
from engine.tactics.offer import Offer
from engine.wording.spans import Line, paragraphs
from tui.keys.keymap import Key
from tui.panes.pane import Pane
from tui.state.screen import ScreenState
from tui.text.lines import Drawing, all_wrapped, at_most, fitted, overflow, window, with_role, wrapped

_ROLES = {"trap": "bad", "fight": "monster", "encounter": "monster", "loot": "good", "award": "good"}
_ROLES |= {"level": "good", "heal": "hero", "escape": "hero", "hero": "hero", "outfit": "hero"}
_UNBREAKABLE = "\xa0"  # printed as a plain space
_LEAST_FOR_OFFERS = 4


class RoomPane(Pane):
    """The text scrolls, and the offers stay in view below it."""

    name = "room"

    def __init__(self, state: ScreenState) -> None:
        super().__init__(state)
        self._room = ""
        self._top = self._text_height = self._unread = self._offers_top = 0
        self._showing: list[Offer | None] = []

    def height(self, width: int) -> int:
        campaign = self.state.campaign
        room = mazes.here(campaign)
        offers = [line for one in self._offers for line in _offer(one, width, chosen=False)]
        parts = (_prose(campaign, room, width), _facts(campaign, room, width), offers)
        return sum(len(part) + 1 for part in parts if part) - 1

    def least_height(self, width: int) -> int:
        """For all that is to be read aloud, and the marked offer."""
        room, marked = mazes.here(self.state.campaign), self.state.offers.marked
        return len(_aloud(room, width) if room else []) + len(_offer(marked, width, chosen=True) if marked else [])

    def draw(self, width: int, height: int) -> Drawing:
        campaign = self.state.campaign
        room = mazes.here(campaign)
        if campaign.room != self._room:
            self._room, self._top = campaign.room, 0
        parts = [_prose(campaign, room, width), _facts(campaign, room, width)]
        chosen = self.state.offers.marked
        rows = [(one, line) for one in self._offers for line in _offer(one, width, chosen=one is chosen)]
        is_airy = sum(len(part) + 1 for part in parts if part) + (len(rows) or -1) <= height
        text = [line for part in parts if part for line in (*part, *[[]] * is_airy)]
        text = text[:-1] if is_airy and not rows else text
        beside_the_reading = max(1, height - len(_aloud(room, width) if room else []))
        for_offers = min(len(rows), max(height - len(text), min(_LEAST_FOR_OFFERS, height // 2, beside_the_reading)))
        self._text_height = min(len(text), height - for_offers)
        self._top = window(self._top, None, len(text), self._text_height)
        self._unread = len(text) - self._top - self._text_height
        for anchor in reversed([at for at, (one, _) in enumerate(rows) if one is chosen] or [0]):  # all its lines
            self._offers_top = window(self._offers_top, anchor, len(rows), for_offers)
        shown = rows[self._offers_top : self._offers_top + for_offers]
        self._showing = [*[None] * self._text_height, *(one for one, _ in shown)]
        more_text = overflow(self._top, len(text), self._text_height)
        more_offers = len({one.line for one, _ in rows} - {one.line for one, _ in shown})
        notes = [f"text {more_text}{' PgDn' * (not campaign.fight)}"] * bool(more_text) + [
            f"↑↓ {more_offers} more"
        ] * bool(more_offers)
        return Drawing(
            [*text[self._top : self._top + self._text_height], *(line for _, line in shown)],
            at_most(_title(campaign, room), width - 4),
            " · ".join(notes),
        )

    def click(self, x: int, y: int) -> Key | None:
        if not self.state.campaign.fight:
            self.state.selection.focus(self.state.campaign, self.name)
        return self.take_or_pick(offer) if 0 <= y < len(self._showing) and (offer := self._showing[y]) else None

    def scroll(self, step: int) -> None:
        self._top += step

    def read_on(self) -> None:
        """From the end of the text, it goes back to the start."""
        self._top = self._top + max(1, self._text_height - 1) if self._unread else 0

    @property
    def _offers(self) -> list[Offer]:
        return [] if self.state.campaign.fight else self.state.offers.listed


def _title(campaign: Campaign, room: Encounter | None) -> str:
    if room is None:
        return "Between quests" if campaign.memories else "Room" if campaign.encounters else "Setting out"
    return f"Room · {room.name}{' ★' * room.boss}{' ✓' * finishing.is_between_quests(campaign)}"


def _aloud(room: Encounter, width: int) -> list[Line]:
    """A rule runs down its side, so that it stands apart without colour."""
    return [[("▌ ", "accent"), *line] for line in all_wrapped(paragraphs(room.read_aloud, "strong"), width - 2)]


def _prose(campaign: Campaign, room: Encounter | None, width: int) -> list[Line]:
    if room is None:  # the campaign's notes open it, and give way to the offers between quests
        notes = [] if campaign.memories else paragraphs(campaign.notes, "dim")
        return all_wrapped([[(" ", "label"), *line] for line in notes], width)
    notes = [[(" ", "label"), *line] for line in paragraphs(f"MC: {room.notes}" * bool(room.notes), "dim")]
    return [*_aloud(room, width), *all_wrapped(notes, width)]


def _facts(campaign: Campaign, room: Encounter | None, width: int) -> list[Line]:
    """What is there but not on offer."""
    lines: list[Line] = []
    if room:
        for _, one in mazes.challenges_at(campaign, room):
            if slip := slips.slip_in(one):
                lines.append([("! ", "warn"), (one.name, ""), (f" has a slip in the file. {slip}", "dim")])
        for way in mazes.plan_of(campaign).ways_from(room):
            if not mazes.is_open(campaign, way):
                marks = "#? " if way.exit.secret else "# "  # as on the map
                lines.append([(marks, "warn"), (way.to.name, ""), (f" needs {way.exit.needs}", "dim")])
        if campaign.foes:
            lines += _pile("Treasure", mazes.treasure_left(campaign, room))
    lines += _pile("Purse", list(campaign.purse))
    return [part for line in lines for part in wrapped([(" ", ""), *line], width, hang=3)]


def _pile(label: str, treasure: list[Gear]) -> list[Line]:
    return [[(f"{label}: ", "dim"), (listed(one.name for one in treasure), "")]] if treasure else []


def _offer(offer: Offer, width: int, *, chosen: bool) -> list[Line]:
    words: Line = [("›" if chosen else " ", "accent"), (offer.words, _ROLES.get(offer.kind, "accent"))]
    lines = wrapped([*words, (f" ({offer.detail})" * bool(offer.detail), "dim")], width, hang=3)
    if offer.odds:
        best = max(chance for _, chance in offer.odds)
        odds: Line = [("  ", "label")]
        for hero, chance in offer.odds:
            said = f" {at_most(hero.label, 12)} {percent(chance)}".replace(" ", _UNBREAKABLE)
            odds += [(said[1:], "hero" if chance == best else "dim"), (" ", "")]
        lines += wrapped(odds[:-1], width)
    return [with_role(fitted(line, width), "selected") for line in lines] if chosen else lines
