"""The header, and the prompt with its preview and its footer."""

from engine.commands.completion import Completion
from engine.commands.preview import odds_of, preview
from engine.common.errors import Illegal, Refusal
from engine.common.text import counted
from engine.model.state import Creature
from engine.reports.prose import Line, joined
from engine.reports.summary import marks_on
from engine.rules import questions
from engine.rules.checks import RollNeeded
from engine.rules.order import upcoming
from engine.rules.turns import rest_of_kind
from tui.state.screen import Asking, ScreenState
from tui.text.lines import Drawing, at_most, editing, spread, width_of, with_role, wrapped

Hints = tuple[tuple[str, str], ...]

_MOST_MESSAGE_LINES = 5
_A_CROWD = 5
_IN_A_FIGHT: Hints = (
    ("a", "attack"),
    ("c", "check"),
    ("d", "damage"),
    ("h", "heal"),
    ("space", "next"),
    ("^z", "undo"),
)
_IN_PEACE: Hints = (("s", "start"), ("m", "monster"), ("c", "check"), ("d", "damage"), ("h", "heal"), ("^z", "undo"))
_WITH_ROOM: Hints = (
    ("m", "monster"),
    ("^t", "players"),
    ("^p", "earlier line"),
    ("^r", "with its dice"),
    ("^q", "quit"),
)
_TYPING: Hints = (("enter", "run"), ("tab", "complete"), ("↑↓", "select"), ("esc", "cancel"))
_ANSWERING: Hints = (("enter", "choose"), ("↑↓", "another answer"), ("^z", "undo"), ("esc", "later"))
_ROLLING: Hints = (("enter", "give faces, or with none let the app roll"), ("^z", "one back"), ("esc", "cancel"))


def header_height(state: ScreenState, width: int) -> int:
    return 1 + len(_warning(state, width))


def header(state: ScreenState, width: int, _height: int) -> Drawing:
    campaign, store = state.campaign, state.session.store
    fight = campaign.fight
    status: Line = (
        [("NOT SAVED" if store.unsaved else "CANNOT SAVE", "disaster")] if store.trouble else [("saved", "dim")]
    )
    right = joined(
        [
            [(f"Round {fight.round}", "heading")] if fight else [],
            [("real dice", "dim")] * campaign.rules.real_dice,
            status,
        ]
    )
    left = joined([[(campaign.name, "strong")], [(fight.name, "")] if fight and fight.name else []])
    return Drawing([spread([(" ", ""), *left], [(" ", ""), *right, (" ", "")], width), *_warning(state, width)])


def prompt_height(state: ScreenState, width: int) -> int:
    return max(3, 1 + len(_message(state, width)))


def prompt(state: ScreenState, width: int, _height: int) -> Drawing:
    """The line being typed, what it would do, and the keys that work. A long message takes both of those."""
    page = state.page
    if page and page.takes_typing:
        typed, below = page.input_line(width - 1), page.help_line()
    elif state.asking:
        label = f"d{state.asking.need.sides} ▸ "
        typed = [(label, "heading"), *editing(state.prompt, width - 1 - len(label))]
        below = _die_wanted(state, state.asking)
    else:
        choices = state.prompt.choices(state.context)
        typed = [("› ", "heading"), *editing(state.prompt, width - 3, state.prompt.ghost(choices))]
        if state.prompt.text.strip():
            below = _preview(state, choices)
        elif page:
            below = page.help_line()
        else:
            below = _what_next(state)
    rest = _message(state, width) or [[(" ", ""), *below]]
    return Drawing([[(" ", ""), *typed], *rest, _footer(state, width)])


def _warning(state: ScreenState, width: int) -> list[Line]:
    store = state.session.store
    if not store.trouble:
        return []
    text = state.shortened(store.trouble)
    advice = "" if "save FILE" in text else " Play on, or use save FILE to go on elsewhere."
    return wrapped([(f" {text}{advice}", "strong bad")], width - 1, hang=1)[:3]


def _message(state: ScreenState, width: int) -> list[Line]:
    if state.message is None:
        return []
    first, *others = state.message.text.splitlines() or [""]
    text = f" {first}" + (f" ({counted(len(others), 'more problem')}.)" if others else "")
    return wrapped([(text, state.message.role)], width - 1, hang=1)[:_MOST_MESSAGE_LINES]


def _preview(state: ScreenState, choices: list[Completion]) -> Line:
    if state.prompt.suggestion_at is not None and state.campaign.questions:
        return [(questions.wording(state.campaign), "strong warn")]
    try:
        return preview(state.line, state.context)
    except Refusal as refusal:
        nothing_to_pick = not choices or (len(choices) == 1 and state.prompt.text.endswith(" "))
        if nothing_to_pick or isinstance(refusal, Illegal):
            return [(str(refusal), "dim")]
    names: list[Line] = [[(one.choice, "accent" if one.line == state.prompt.text else "")] for one in choices[:30]]
    return joined(names)


def _die_wanted(state: ScreenState, asking: Asking) -> Line:
    need = asking.need
    so_far = [(f"so far {' '.join(map(str, asking.faces))}", "dim")] if asking.faces else []
    odds = odds_of(state.campaign, need.attempt) if isinstance(need, RollNeeded) and not asking.faces else []
    return joined(
        [[(f"Roll {need.wanted}d{need.sides} for {need.purpose}", "strong warn")], so_far, with_role(odds, "dim")]
    )


def _what_next(state: ScreenState) -> Line:
    campaign = state.campaign
    if campaign.questions:
        return [(f"{questions.wording(campaign)} Enter offers an answer.", "warn")]
    if campaign.fight:
        return _in_a_fight(state)
    if not campaign.party:
        return [("Type hero and press Enter to make the first hero.", "dim")]
    if campaign.monsters:
        return [("Enter starts the fight.", "")]
    if offer := state.selection.offer(campaign):
        return [("Enter starts ", ""), (offer.name, "monster"), (". The arrows pick another encounter.", "dim")]
    return [("m4 ske adds four skeletons. prepare builds an encounter for later.", "dim")]


def _short(creature: Creature) -> str:
    return at_most(creature.label, 24)


def _in_a_fight(state: ScreenState) -> Line:
    campaign = state.campaign
    turn: Line = [(f"{_short(campaign.active)}'s turn", "strong")] if campaign.active else []
    if not any(one.can_act for one in campaign.monsters):
        return joined([turn, [("no foe is left: end finishes the fight", "good")]])
    following = next(upcoming(campaign), None)
    crowd = len(rest_of_kind(campaign)) >= _A_CROWD
    return joined(
        [
            turn,
            [("attack group WHO, next group", "dim")] if crowd else [],
            [(f"next: {_short(following[1])}", "dim")] if following and not crowd else [],
            _marks_in_full(state),
        ]
    )


def _marks_in_full(state: ScreenState) -> Line:
    """Those of the selected row, which a narrow pane cuts short."""
    creature = state.campaign.creatures.get(state.selection.creature or 0)
    if creature is None or creature.dead:
        return []
    soft_spots = (("weak to", creature.weak_to), ("resists", creature.resists))
    marks = [*marks_on(creature), *(f"{how} {', '.join(what)}" for how, what in soft_spots if what)]
    return [(f"{creature.number or _short(creature)}: {', '.join(marks)}", "warn")] if marks else []


def _footer(state: ScreenState, width: int) -> Line:
    last: Hints = (("?", "help"),)
    if state.page and (state.page.takes_typing or not state.prompt.text):
        hints, last = state.page.hints, ()
    elif state.asking:
        hints, last = _ROLLING, ()
    elif state.prompt.suggestion_at is not None:
        hints = _ANSWERING
    elif state.prompt.text:
        hints, last = _TYPING, ()
    elif state.campaign.questions:
        hints = (("enter", "answer"), *_IN_A_FIGHT[1:4], ("^z", "undo"))
    else:
        hints = tuple(dict.fromkeys((_IN_A_FIGHT if state.campaign.fight else _IN_PEACE) + _WITH_ROOM))
    while True:
        line: Line = [span for key, does in hints + last for span in ((f" {key}", "accent"), (f" {does} ", "dim"))]
        if width_of(line) <= width or not hints:
            return line
        hints = hints[:-1]
