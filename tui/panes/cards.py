"""The cards of whoever has the turn, with their moves, and of whoever is next."""

from engine.dice.odds import percent
from engine.model.state import Campaign, Creature
from engine.rules import magic, questions
from engine.rules.order import upcoming
from engine.tactics import fight_offers
from engine.tactics.offer import Offer
from engine.wording import reminders
from engine.wording.outlook import Outlook, outlook
from engine.wording.spans import Line, joined, paragraphs
from tui.keys.keymap import Key
from tui.panes.pane import Pane
from tui.state.screen import ScreenState
from tui.text.lines import Drawing, all_wrapped, at_most, fitted, overflow, shortened, width_of, window, with_role

_MOST_NAME, _MOST_NAME_IN_A_ROW, _FOR_ODDS = 26, 18, 8
_Row = list[tuple[Offer | None, Line]]  # the pieces of one line, each with what a click on it picks


class CardPane(Pane):
    """With room, each move has a line. With less they run on, and the frame holds the rest."""

    name = "card"

    def __init__(self, state: ScreenState) -> None:
        super().__init__(state)
        self._showing: list[_Row] = []
        self._top = 0

    def height(self, width: int) -> int:
        return len(self._in_full(width)) if self.state.campaign.fight else 0

    def least_height(self, width: int) -> int:
        return len(self._run_on(width)) if self.state.campaign.fight else 0

    def draw(self, width: int, height: int) -> Drawing:
        campaign, marked = self.state.campaign, self.state.offers.marked
        actor = campaign.active
        title = f"▶ {at_most(actor.label, width // 2)}" if actor else "Fight"
        if height > self.least_height(width) and len(rows := self._in_full(width)) <= height:
            self._showing = rows
            return Drawing(_lines(rows), title)
        rows = self._listed(width) if height >= max(2, len(self.state.offers.listed)) else self._run_on(width)
        at = next((y for y, row in enumerate(rows) for offer, _ in row if offer is marked), None)
        self._top = window(self._top, at, len(rows), height)
        self._showing = rows[self._top : self._top + height]
        subtitle = _question(campaign) or (reminders.in_one_line(campaign, actor, width - len(title)) if actor else [])
        reasons = joined([(one, "dim")] for one in (*self._ahead.reasons, *self._ahead.effects))
        return Drawing(_lines(self._showing), title, overflow(self._top, len(rows), height), subtitle, reasons)

    def command_at(self, x: int, y: int) -> str:
        actor = self.state.campaign.active
        return f"sheet {actor.handle}" if actor and y < 0 and not self.state.asking else ""

    def click(self, x: int, y: int) -> Key | None:
        for offer, piece in self._showing[y] if 0 <= y < len(self._showing) else ():
            if (x := x - width_of(piece)) < 0:
                return self.take_or_pick(offer) if offer else None
        return None

    def scroll(self, step: int) -> None:
        self.state.offers.pick_another(step)

    @property
    def _ahead(self) -> Outlook:
        return outlook(self.state.campaign.rules, marked) if (marked := self.state.offers.marked) else Outlook()

    def _in_full(self, width: int) -> list[_Row]:
        campaign, actor = self.state.campaign, self.state.campaign.active
        above = [*filter(None, [_question(campaign)]), *(_to_remember(campaign, actor) if actor else ())]
        is_cut = len(self._ahead.terms) > width - _MOST_NAME - _FOR_ODDS
        told = (*self._ahead.reasons, *(self._ahead.effects if is_cut else ()))
        below = [joined([(one, "accent")] for one in told), *(_belongings(actor) if actor else ())]
        return [*_text(above, width), *self._listed(width), *_text(below, width)]

    def _listed(self, width: int) -> list[_Row]:
        offers, marked = self.state.offers.listed, self.state.offers.marked
        lines = _in_columns(self.state.campaign, offers)
        return [[(one, _marked(fitted(line, width), one is marked))] for one, line in zip(offers, lines, strict=True)]

    def _run_on(self, width: int) -> list[_Row]:
        rules, marked = self.state.campaign.rules, self.state.offers.marked
        rows: list[_Row] = [[]]
        used = 0
        for offer in self.state.offers.listed:
            chance = outlook(rules, offer).chance
            name = at_most(offer.words, _MOST_NAME_IN_A_ROW if offer.move and offer.move.gear else width - 7)
            odds = "" if chance is None else f" {percent(chance)}"
            piece = _marked([(" ", ""), (name, ""), (odds, "dim"), (" ", "")], offer is marked)
            if used and used + width_of(piece) > width + 1:
                rows, used = [*rows, []], 0
            rows[-1].append((offer, piece))
            used += width_of(piece)
        return rows


class NextCardPane(Pane):
    name = "next_card"

    def command_at(self, x: int, y: int) -> str:
        return f"sheet {one.handle}" if (one := self._creature()) and not self.state.asking else ""

    def draw(self, width: int, height: int) -> Drawing:
        campaign, creature = self.state.campaign, self._creature()
        if creature is None:
            return Drawing([])
        moves = _in_columns(campaign, fight_offers.moves_of(campaign, creature))
        return Drawing([*_lines(_text(_to_remember(campaign, creature), width)), *moves], f"▷ {creature.label}")

    def _creature(self) -> Creature | None:
        """Nobody, if its card would say what the other does."""
        campaign = self.state.campaign
        now, following = campaign.active, next((one for _, one in upcoming(campaign)), None)
        return None if now and following and _likeness(now) == _likeness(following) else following


def _likeness(one: Creature) -> object:
    return one.name, one.level, one.damage, one.weapons, one.spells, one.items, one.conditions, one.notes


def _in_columns(campaign: Campaign, offers: list[Offer]) -> list[Line]:
    names = min(_MOST_NAME, max((len(one.words) for one in offers if one.move and one.move.gear), default=6))
    lines: list[Line] = []
    for offer in offers:
        ahead = outlook(campaign.rules, offer)
        name = shortened(offer.words, names) if offer.move and offer.move.gear else offer.words.ljust(names)
        odds = "" if ahead.chance is None else percent(ahead.chance)
        lines.append([(" ", ""), (name, ""), (f" {odds:>4}  ", "accent"), (ahead.terms, "dim")])
    return lines


def _question(campaign: Campaign) -> Line:
    return [(questions.wording(campaign), "strong warn")] if campaign.questions else []


def _to_remember(campaign: Campaign, creature: Creature) -> list[Line]:
    return [*reminders.on_its_turn(campaign, creature), *paragraphs(creature.notes)]


def _belongings(creature: Creature) -> list[Line]:
    lacking = [f"{one.name} ({one.state})" for one in creature.weapons + creature.spells if one.state == "broken"]
    lacking += [
        f"{one.name} ({cost} SP)" for one in creature.spells if (cost := magic.price(creature, one, 1)) > creature.sp
    ]
    lists = {"Traits  ": [*(one.name for one in creature.traits), *creature.lent], "Not now ": lacking}
    return [[(label, "label"), (", ".join(names), "dim")] for label, names in lists.items() if names]


def _marked(line: Line, is_marked: bool) -> Line:
    return with_role([("›", "accent"), *line[1:]], "selected strong") if is_marked else line


def _text(lines: list[Line], width: int) -> list[_Row]:
    return [[(None, [(" ", ""), *line])] for line in all_wrapped(filter(None, lines), width - 2)]


def _lines(rows: list[_Row]) -> list[Line]:
    return [[span for _, piece in row for span in piece] for row in rows]
