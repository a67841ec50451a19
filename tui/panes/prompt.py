"""The prompt: the line being typed, what it would do, and the keys that work."""

from engine.common.text import counted
from engine.dice.odds import percent, success_chance
from engine.rules.checks import RollNeeded
from engine.tactics.auto import is_the_monsters_turn
from engine.wording.spans import Line, joined
from tui.keys import bindings, relay
from tui.keys.keymap import Hint, Key
from tui.panes.offer_line import enter_does
from tui.panes.overlays import CRAMPED_BELOW
from tui.panes.pane import Pane
from tui.state.screen import Asking, ScreenState
from tui.state.selection import is_exploring
from tui.text.lines import Drawing, editing, width_of, wrapped, wrapped_within

_MOST_MESSAGE_LINES = 5


class PromptPane(Pane):
    name = "prompt"
    is_framed = False
    _footer: tuple[int, list[Hint]] = (0, [])  # its row, and the hints that fit

    def click(self, x: int, y: int) -> Key | None:
        """On a hint it is that key, and on what Enter would do it is Enter."""
        row, hints = self._footer
        for hint in hints if y == row else ():
            if x < (width := width_of(_hint(hint))):
                return relay.key_clicked(hint, x - 1)
            x -= width
        state = self.state
        is_on_it = y == row - 1 if _is_offering(state) else 0 < y < row and not (state.message or state.focused_page)
        return ("enter", None) if is_on_it else None

    def height(self, width: int) -> int:
        told = len(_message(self.state, width)) + 2 * _is_offering(self.state)
        return max(3, 1 + told, 2 + len(_consequences(self.state, width)))

    def draw(self, width: int, height: int) -> Drawing:
        """A long message takes the place of the preview and of the footer. In a cramped screen, so may a preview."""
        state, page = self.state, self.state.focused_page
        if page and page.takes_typing:
            typed, below = page.input_line(width - 1), page.help_line()
        elif state.asking:
            label = f"d{state.asking.need.sides} ▸ "
            typed = [(label, "heading"), *editing(state.prompt, width - 1 - len(label))]
            below = _die_wanted(state.asking)
        else:
            choices = state.shown.choices if state.shown else []
            typed = [("› ", "heading"), *editing(state.prompt, width - 3, state.prompt.ghost(choices))]
            if state.being_fixed and not (state.message or page):
                return self._with_footer(
                    [[(" ", ""), *typed], *_consequences(state, width)], bindings.FIXING_HINTS, width
                )
            if state.prompt.text.strip():
                below = _preview(state, (width - 1) * (2 if width < CRAMPED_BELOW else 1))
            elif page:
                below = page.help_line()
            else:
                below = _what_next(state, width - 1)
        message = _message(state, width)
        rest = [*message, [(" ", ""), *below]] if _is_offering(state) or not message else message
        if width < CRAMPED_BELOW and not state.message and (state.prompt.text or state.asking):
            rest = wrapped_within(rest[0], width, 2, hang=1)
        return self._with_footer([[(" ", ""), *typed], *rest], _hints(state), width)

    def _with_footer(self, lines: list[Line], hints: tuple[Hint, ...], width: int) -> Drawing:
        """Hints that do not fit are dropped from the end, but never the one for help."""
        shown = list(map(relay.for_this_terminal, hints))
        spare = width - sum(len(key) + len(does) + 3 for key, does in shown)
        while spare < 0 and len(shown) > 1:
            spare += width_of(_hint(shown.pop(-2 if shown[-1][0] == "?" else -1)))
        self._footer = len(lines), shown
        return Drawing([*lines, [span for hint in shown for span in _hint(hint)]])


def _hint(hint: Hint) -> Line:
    return [(f" {hint[0]}", "accent"), (f" {hint[1]} ", "dim")]


def _is_offering(state: ScreenState) -> bool:
    """Then no message may hide what Enter would do."""
    return bool(state.offers.marked) and not (state.prompt.text or state.page or state.asking)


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
    told = _preview(state, width - 1)
    return wrapped([(" ", ""), *told], width - 1, hang=1)[: _most_lines(width)]


def _preview(state: ScreenState, width: int) -> Line:
    if (reading := state.shown) is None:
        return []
    if reading.offer:
        return enter_does(state.campaign, reading.offer, width)
    choices, told = reading.choices, reading.preview(width)
    has_choices = len(choices) > state.prompt.text.endswith(" ")
    if not (told.refusal and has_choices) or told.is_forbidden:
        return told.line
    names: list[Line] = [[(one.choice, "accent" if one.line == state.prompt.text else "")] for one in choices[:30]]
    return joined(names)


def _die_wanted(asking: Asking) -> Line:
    need = asking.need
    so_far = [(f"so far {' '.join(map(str, asking.faces))}", "dim")] if asking.faces else []
    wanted: Line = [(f"Roll {need.wanted}d{need.sides} for {need.purpose}", "strong warn")]
    if not isinstance(need, RollNeeded):
        return joined([wanted, so_far])
    attempt = need.attempt
    against = (f" on {attempt.target.label}" if attempt.target else "") + f" vs {attempt.rona}"
    chance = percent(success_chance(attempt.rona - attempt.modifier, trait=bool(attempt.trait)))
    return joined([[*wanted, (against, "")], so_far or [(f"{chance} · ☠ is 11, ★ is 12", "dim")]])


def _what_next(state: ScreenState, width: int) -> Line:
    campaign, offers = state.campaign, state.offers
    if offers.marked is None:
        return []
    line = enter_does(campaign, offers.marked, width)
    can_pick = len(offers.listed) > 1 and not campaign.fight and state.selection.pane != "roll_log"
    advice = " The arrows pick another." * can_pick
    return [*line, (advice, "dim")] if width_of(line) + len(advice) <= width else line


def _hints(state: ScreenState) -> tuple[Hint, ...]:
    page, campaign, offers = state.focused_page, state.campaign, state.offers
    if page and (page.takes_typing or not state.prompt.text):
        return page.keymap.hints
    if state.line and state.shown and not state.shown.call and state.shown.results:
        return bindings.RESULT_HINTS
    if state.prompt_keymap is not bindings.EMPTY_LINE:
        return state.prompt_keymap.hints
    if campaign.questions:
        return bindings.QUESTION_HINTS
    if campaign.fight:
        return bindings.fight_hints(
            moves=len(offers.listed) > 1,
            targets=len(offers.targets) > 1,
            traits=bool(offers.traits),
            monsters=is_the_monsters_turn(campaign),
        )
    return bindings.MAZE_HINTS if is_exploring(campaign) else bindings.PEACE_HINTS
