"""The prompt: the line being typed, what it would do, and the keys that work."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.common.errors import Illegal, Refusal
from engine.common.text import counted
from engine.model.state import Creature
from engine.reports.prose import Line, joined
from engine.reports.summary import marks_on
from engine.rules import questions
from engine.rules.checks import RollNeeded
from engine.rules.order import upcoming
from engine.rules.turns import rest_of_kind
from tui.keys import bindings
from tui.keys.keymap import Hint
from tui.panes.overlays import CRAMPED_BELOW
from tui.panes.pane import Pane
from tui.state.screen import Asking, ScreenState
from tui.state.selection import is_exploring
from tui.text.lines import Drawing, at_most, clipped, editing, width_of, with_role, wrapped, wrapped_within

if TYPE_CHECKING:
    from engine.commands.completion import Completion

_MOST_MESSAGE_LINES = 5
_A_CROWD = 5


class PromptPane(Pane):
    name = "prompt"
    is_framed = False

    def height(self, width: int) -> int:
        return max(3, 1 + len(_message(self.state, width)), 2 + len(_consequences(self.state, width)))

    def draw(self, width: int, height: int) -> Drawing:
        """A long message takes the place of the preview and of the footer. In a cramped screen, so may a preview."""
        state, page = self.state, self.state.focused_page
        if page and page.takes_typing:
            typed, below = page.input_line(width - 1), page.help_line()
        elif state.asking:
            label = f"d{state.asking.need.sides} ▸ "
            typed = [(label, "heading"), *editing(state.prompt, width - 1 - len(label))]
            below = _die_wanted(state, state.asking)
        else:
            choices = state.prompt.choices(state.completions)
            typed = [("› ", "heading"), *editing(state.prompt, width - 3, state.prompt.ghost(choices))]
            if state.being_fixed and not (state.message or page):
                return Drawing(
                    [[(" ", ""), *typed], *_consequences(state, width), _footer(bindings.FIXING_HINTS, width)]
                )
            if state.prompt.text.strip():
                below = _preview(state, choices, (width - 1) * (2 if width < CRAMPED_BELOW else 1))
            elif page:
                below = page.help_line()
            else:
                below = _what_next(state, width - 1)
        rest = _message(state, width) or [[(" ", ""), *below]]
        if width < CRAMPED_BELOW and not (state.message or (page and not state.prompt.text)):
            rest = wrapped_within(rest[0], width, 2, hang=1)
        return Drawing([[(" ", ""), *typed], *rest, _footer(_hints(state, width), width)])


def _message(state: ScreenState, width: int) -> list[Line]:
    if state.message is None:
        return []
    first, *others = state.message.text.splitlines() or [""]
    text = f" {first}" + (f" ({counted(len(others), 'more problem')}.)" if others else "")
    return wrapped([(text, state.message.role)], width - 1, hang=1)[: _most_lines(width)]


def _most_lines(width: int) -> int:
    return _MOST_MESSAGE_LINES + 2 * (width < CRAMPED_BELOW)


def _consequences(state: ScreenState, width: int) -> list[Line]:
    """What a fix would change may need more than the preview's one line."""
    if not state.being_fixed or state.message or state.focused_page:
        return []
    told = _preview(state, state.prompt.choices(state.completions), width - 1)
    return wrapped([(" ", ""), *told], width - 1, hang=1)[: _most_lines(width)]


def _preview(state: ScreenState, choices: list[Completion], width: int) -> Line:
    if state.prompt.suggestion_at is not None and state.campaign.questions:
        return [(questions.wording(state.campaign), "strong warn")]
    try:
        return state.session.reader.preview(state.session.parse(state.line, state.selection.creature), width)
    except Refusal as refusal:
        nothing_to_pick = not choices or (len(choices) == 1 and state.prompt.text.endswith(" "))
        if nothing_to_pick or isinstance(refusal, Illegal):
            return [(refusal.cause, "dim")]
    names: list[Line] = [[(one.choice, "accent" if one.line == state.prompt.text else "")] for one in choices[:30]]
    return joined(names)


def _die_wanted(state: ScreenState, asking: Asking) -> Line:
    need = asking.need
    so_far = [(f"so far {' '.join(map(str, asking.faces))}", "dim")] if asking.faces else []
    odds = state.session.reader.odds(need.attempt) if isinstance(need, RollNeeded) and not asking.faces else []
    return joined(
        [[(f"Roll {need.wanted}d{need.sides} for {need.purpose}", "strong warn")], so_far, with_role(odds, "dim")]
    )


def _what_next(state: ScreenState, width: int) -> Line:
    campaign = state.campaign
    if campaign.questions:
        return [(f"{questions.wording(campaign)} Enter offers an answer.", "warn")]
    if campaign.fight:
        return _in_a_fight(state, width)
    if step := state.selection.step(campaign):
        can_pick = state.selection.pane == "room" and len(state.selection.steps(campaign)) > 1
        advice = " The arrows pick another." * can_pick if campaign.party else " Type hero to make the first hero."
        return _advised([(f"Enter {step.does}.", "")], advice, width)
    if not campaign.party:
        return [("Type hero and press Enter to make the first hero.", "dim")]
    if campaign.monsters:
        return [("Enter starts the fight.", "")]
    if is_exploring(campaign):
        return [("Nothing is on offer here. go ROOM anyway leaves by any means.", "dim")]
    if offer := state.selection.offer(campaign):
        starts = [("Enter starts ", ""), (offer.name, "monster"), (".", "")]
        return _advised(starts, " The arrows pick another encounter.", width)
    return [("m4 ske adds four skeletons. prepare builds an encounter for later.", "dim")]


def _advised(line: Line, advice: str, width: int) -> Line:
    return [*line, (advice, "dim")] if width_of(line) + len(advice) <= width else line


def _short(creature: Creature) -> str:
    return at_most(creature.label, 24)


def _in_a_fight(state: ScreenState, width: int) -> Line:
    campaign = state.campaign
    turn: Line = [(f"{_short(campaign.active)}'s turn", "strong")] if campaign.active else []
    if not any(one.can_act for one in campaign.monsters):
        return joined([turn, [("no foe is left: end finishes the fight", "good")]])
    following = next(upcoming(campaign), None)
    crowd = len(rest_of_kind(campaign)) >= _A_CROWD
    marks = _marks_in_full(state)
    if crowd:
        return clipped(joined([turn, [("attack group WHO, next group", "dim")], marks]), width)
    whole = joined([turn, [(f"next: {_short(following[1])}", "dim")] if following else [], marks])
    is_cut = bool(marks) and width_of(whole) > width  # who is next shows in the order too
    return clipped(joined([turn, marks]) if is_cut else whole, width)


def _marks_in_full(state: ScreenState) -> Line:
    """Those of the selected row, which a narrow pane cuts short."""
    creature = state.campaign.creatures.get(state.selection.creature or 0)
    if creature is None or creature.dead:
        return []
    soft_spots = (("weak to", creature.weak_to), ("resists", creature.resists))
    marks = [*marks_on(creature), *(f"{how} {', '.join(what)}" for how, what in soft_spots if what)]
    return [(f"{creature.number or _short(creature)}: {', '.join(marks)}", "warn")] if marks else []


def _hints(state: ScreenState, width: int) -> tuple[Hint, ...]:
    page, campaign = state.focused_page, state.campaign
    if page and (page.takes_typing or not state.prompt.text):
        return page.keymap.hints
    if state.prompt_keymap is not bindings.EMPTY_LINE:
        return state.prompt_keymap.hints
    if campaign.questions:
        return bindings.QUESTION_HINTS
    if is_exploring(campaign):
        return bindings.MAZE_HINTS
    if campaign.fight:
        return bindings.CRAMPED_FIGHT_HINTS if width < CRAMPED_BELOW else bindings.FIGHT_HINTS
    return bindings.PEACE_HINTS


def _footer(hints: tuple[Hint, ...], width: int) -> Line:
    """Hints that do not fit are dropped from the end, but never the one for help."""
    shown = list(hints)
    while True:
        line: Line = [span for key, does in shown for span in ((f" {key}", "accent"), (f" {does} ", "dim"))]
        if width_of(line) <= width or len(shown) == 1:
            return line
        del shown[-2 if shown[-1][0] == "?" else -1]
