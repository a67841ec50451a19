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
from tui.desk import Asking, Desk
from tui.drawing.lines import Drawing, at_most, editing, spread, width_of, with_role, wrapped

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


def header_height(desk: Desk, width: int) -> int:
    return 1 + len(_warning(desk, width))


def header(desk: Desk, width: int, _height: int) -> Drawing:
    campaign, store = desk.campaign, desk.session.store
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
    return Drawing([spread([(" ", ""), *left], [(" ", ""), *right, (" ", "")], width), *_warning(desk, width)])


def prompt_height(desk: Desk, width: int) -> int:
    return max(3, 1 + len(_message(desk, width)))


def prompt(desk: Desk, width: int, _height: int) -> Drawing:
    """The line being typed, what it would do, and the keys that work. A long message takes both of those."""
    page = desk.page
    if page and page.takes_typing:
        typed, below = page.input_line(width - 1), page.help_line()
    elif desk.asking:
        label = f"d{desk.asking.need.sides} ▸ "
        typed = [(label, "heading"), *editing(desk.prompt, width - 1 - len(label))]
        below = _die_wanted(desk, desk.asking)
    else:
        choices = desk.prompt.choices(desk.context)
        typed = [("› ", "heading"), *editing(desk.prompt, width - 3, desk.prompt.ghost(choices))]
        if desk.prompt.text.strip():
            below = _preview(desk, choices)
        elif page:
            below = page.help_line()
        else:
            below = _what_next(desk)
    rest = _message(desk, width) or [[(" ", ""), *below]]
    return Drawing([[(" ", ""), *typed], *rest, _footer(desk, width)])


def _warning(desk: Desk, width: int) -> list[Line]:
    store = desk.session.store
    if not store.trouble:
        return []
    text = desk.shortened(store.trouble)
    advice = "" if "save FILE" in text else " Play on, or use save FILE to go on elsewhere."
    return wrapped([(f" {text}{advice}", "strong bad")], width - 1, hang=1)[:3]


def _message(desk: Desk, width: int) -> list[Line]:
    if desk.message is None:
        return []
    first, *others = desk.message.text.splitlines() or [""]
    text = f" {first}" + (f" ({counted(len(others), 'more problem')}.)" if others else "")
    return wrapped([(text, desk.message.role)], width - 1, hang=1)[:_MOST_MESSAGE_LINES]


def _preview(desk: Desk, choices: list[Completion]) -> Line:
    if desk.prompt.suggestion_at is not None and desk.campaign.questions:
        return [(questions.wording(desk.campaign), "strong warn")]
    try:
        return preview(desk.line, desk.context)
    except Refusal as refusal:
        nothing_to_pick = not choices or (len(choices) == 1 and desk.prompt.text.endswith(" "))
        if nothing_to_pick or isinstance(refusal, Illegal):
            return [(str(refusal), "dim")]
    names: list[Line] = [[(one.choice, "accent" if one.line == desk.prompt.text else "")] for one in choices[:30]]
    return joined(names)


def _die_wanted(desk: Desk, asking: Asking) -> Line:
    need = asking.need
    so_far = [(f"so far {' '.join(map(str, asking.faces))}", "dim")] if asking.faces else []
    odds = odds_of(desk.campaign, need.attempt) if isinstance(need, RollNeeded) and not asking.faces else []
    return joined(
        [[(f"Roll {need.wanted}d{need.sides} for {need.purpose}", "strong warn")], so_far, with_role(odds, "dim")]
    )


def _what_next(desk: Desk) -> Line:
    campaign = desk.campaign
    if campaign.questions:
        return [(f"{questions.wording(campaign)} Enter offers an answer.", "warn")]
    if campaign.fight:
        return _in_a_fight(desk)
    if not campaign.party:
        return [("Type hero and press Enter to make the first hero.", "dim")]
    if campaign.monsters:
        return [("Enter starts the fight.", "")]
    if offer := desk.selection.offer(campaign):
        return [("Enter starts ", ""), (offer.name, "monster"), (". The arrows pick another encounter.", "dim")]
    return [("m4 ske adds four skeletons. prepare builds an encounter for later.", "dim")]


def _short(creature: Creature) -> str:
    return at_most(creature.label, 24)


def _in_a_fight(desk: Desk) -> Line:
    campaign = desk.campaign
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
            _marks_in_full(desk),
        ]
    )


def _marks_in_full(desk: Desk) -> Line:
    """Those of the selected row, which a narrow pane cuts short."""
    creature = desk.campaign.creatures.get(desk.selection.creature or 0)
    if creature is None or creature.dead:
        return []
    soft_spots = (("weak to", creature.weak_to), ("resists", creature.resists))
    marks = [*marks_on(creature), *(f"{how} {', '.join(what)}" for how, what in soft_spots if what)]
    return [(f"{creature.number or _short(creature)}: {', '.join(marks)}", "warn")] if marks else []


def _footer(desk: Desk, width: int) -> Line:
    last: Hints = (("?", "help"),)
    if desk.page and (desk.page.takes_typing or not desk.prompt.text):
        hints, last = desk.page.hints, ()
    elif desk.asking:
        hints, last = _ROLLING, ()
    elif desk.prompt.suggestion_at is not None:
        hints = _ANSWERING
    elif desk.prompt.text:
        hints, last = _TYPING, ()
    elif desk.campaign.questions:
        hints = (("enter", "answer"), *_IN_A_FIGHT[1:4], ("^z", "undo"))
    else:
        hints = tuple(dict.fromkeys((_IN_A_FIGHT if desk.campaign.fight else _IN_PEACE) + _WITH_ROOM))
    while True:
        line: Line = [span for key, does in hints + last for span in ((f" {key}", "accent"), (f" {does} ", "dim"))]
        if width_of(line) <= width or not hints:
            return line
        hints = hints[:-1]
