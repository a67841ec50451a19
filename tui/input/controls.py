"""What each key does.

Nothing here waits or draws. A key has had its whole effect before the next is looked at, so a burst
of keys does just what the same keys do slowly.
"""

from engine.commands.parser import Call, read_faces
from engine.commands.words import Phrase, in_quotes
from engine.common.errors import MazeError
from engine.common.text import counted
from engine.dice.source import FaceNeeded
from engine.reports.history import replay_of
from tui.input import commands, keymaps
from tui.state.screen import Asking, ScreenState

_LEAST_LOG_PAGE = 5


def press(state: ScreenState, key: str, character: str | None = None) -> None:
    """`character` is None unless the key is a printable one."""
    state.message = None
    try:
        if key == "ctrl+q":
            state.quit()
        elif key == "ctrl+t" and not (state.page and state.page.fills_screen):
            run(state, "players")
        elif not (state.page and state.page.press(key, character)):
            _press_at_the_table(state, key, character)
    except MazeError as error:
        state.say(error, "bad")


def paste(state: ScreenState, text: str) -> None:
    """Whole lines are run in turn, as far as the first that is refused."""
    *whole, last = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if state.page and (state.page.takes_typing or state.page.fills_screen):
        state.page.press("paste", " ".join([*whole, last]).strip())
        return
    for at, line in enumerate(whole, 1):
        if line.strip() or (at == 1 and state.prompt.text):
            state.prompt.insert(line)
            press(state, "enter")
            refused = state.message.text if state.message and state.message.role == "bad" else ""
            if refused or state.page:
                if left := sum(bool(one.strip()) for one in [*whole[at:], last]):
                    state.say(f"{refused} {counted(left, 'more pasted line')} not run.".strip(), "bad")
                return
    if last:
        state.prompt.insert(last)


def run(
    state: ScreenState, line: str, faces: tuple[int, ...] = (), *, typed: bool = False, roll_the_rest: bool = False
) -> None:
    """A refusal leaves the prompt as it is. Only a `typed` line is cleared from it and remembered."""
    state.check_file()
    call, prompt = state.session.parse(line, state.selection.creature), state.prompt
    if call.wants_form or call.command.action in ("screen", "report"):
        commands.run(state, call)
        if typed:
            prompt.accept(line, line)
            state.offer_an_answer()
        return
    try:
        entry = state.session.do(call._replace(faces=call.faces + faces), roll_the_rest=roll_the_rest)
    except FaceNeeded as need:
        state.asking = Asking(line, faces, need)
        prompt.set("")
        return
    if typed:
        prompt.accept(call.line, replay_of(entry))
    state.asking = None
    state.close_pages()
    _follow_with_the_selection(state, call)
    state.show(entry)


def _follow_with_the_selection(state: ScreenState, call: Call) -> None:
    name, args = call.command.name, call.args
    if name == "attack":
        state.selection.select(state.campaign, args["target"])
    elif name == "cast" and "targets" in args:
        state.selection.select(state.campaign, args["targets"][0])
    elif name in ("start", "add") and state.selection.pane == "party":
        state.selection.row = None  # so that it settles on a monster


def _press_at_the_table(state: ScreenState, key: str, character: str | None) -> None:
    prompt = state.prompt
    untouched = not prompt.text or prompt.suggestion_at is not None
    action = keymaps.ACTIONS.get(key) or (keymaps.ON_AN_EMPTY_LINE.get(character or "") if untouched else None)
    match action:
        case "submit":
            _submit(state)
        case "cancel":
            _cancel(state)
        case "undo" if state.asking and state.asking.faces:
            run(state, state.asking.line, state.asking.faces[:-1])
        case "undo" if state.asking:
            _cancel(state)
        case "next" | "redo" if state.asking:
            pass
        case "next" | "undo" | "redo" | "help":
            run(state, action)
        case "up" | "down":
            _arrow(state, 1 if action == "down" else -1)
        case "tab" | "back_tab":
            _tab(state, 1 if action == "tab" else -1)
        case "earlier" | "earlier_with_dice":
            prompt.recall(1, with_dice=action == "earlier_with_dice")
        case "later":
            prompt.recall(-1)
        case "page_up" | "page_down":
            state.log.scroll(max(_LEAST_LOG_PAGE, state.log.height - 1) * (1 if action == "page_up" else -1))
        case _ if key == "right" and prompt.ghost(prompt.choices(state.context)):
            prompt.complete(state.context)
        case _:
            prompt.press(key, character)


def _submit(state: ScreenState) -> None:
    campaign = state.campaign
    if state.asking:
        faces = read_faces(Phrase(state.prompt.text))
        run(state, state.asking.line, state.asking.faces + faces, typed=True, roll_the_rest=not faces)
    elif state.line:
        run(state, state.line, typed=True)
    elif campaign.questions:
        state.offer_an_answer()
    elif campaign.monsters and not campaign.fight:
        run(state, "start")
    elif offer := state.selection.offer(campaign):
        run(state, f"start {in_quotes(offer.name)}")


def _cancel(state: ScreenState) -> None:
    state.prompt.set(state.asking.line if state.asking else "")
    state.asking = None
    state.log.follow()


def _arrow(state: ScreenState, step: int) -> None:
    if state.prompt.suggestion_at is not None:
        state.offer_an_answer(step)
    elif state.prompt.is_recalling:
        state.prompt.recall(-step)
    elif state.selection.pane == "log":
        state.log.scroll(-step)
    else:
        state.selection.move(state.campaign, step)


def _tab(state: ScreenState, step: int) -> None:
    if state.prompt.suggestion_at is not None:
        state.offer_an_answer(step)
    elif state.prompt.text:
        state.prompt.complete(state.context, step)
    else:
        state.selection.next_pane(state.campaign, step)
