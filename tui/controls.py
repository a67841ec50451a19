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
from tui import errands, keys
from tui.desk import Asking, Desk

_LEAST_LOG_PAGE = 5


def press(desk: Desk, key: str, character: str | None = None) -> None:
    """`character` is None unless the key is a printable one."""
    desk.message = None
    try:
        if key == "ctrl+q":
            desk.quit()
        elif key == "ctrl+t" and not (desk.page and desk.page.fills_screen):
            run(desk, "players")
        elif not (desk.page and desk.page.press(key, character)):
            _press_at_the_table(desk, key, character)
    except MazeError as error:
        desk.say(error, "bad")


def paste(desk: Desk, text: str) -> None:
    """Whole lines are run in turn, as far as the first that is refused."""
    *whole, last = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    if desk.page and (desk.page.takes_typing or desk.page.fills_screen):
        desk.page.press("paste", " ".join([*whole, last]).strip())
        return
    for at, line in enumerate(whole, 1):
        if line.strip() or (at == 1 and desk.prompt.text):
            desk.prompt.insert(line)
            press(desk, "enter")
            refused = desk.message.text if desk.message and desk.message.role == "bad" else ""
            if refused or desk.page:
                if left := sum(bool(one.strip()) for one in [*whole[at:], last]):
                    desk.say(f"{refused} {counted(left, 'more pasted line')} not run.".strip(), "bad")
                return
    if last:
        desk.prompt.insert(last)


def run(
    desk: Desk, line: str, faces: tuple[int, ...] = (), *, typed: bool = False, roll_the_rest: bool = False
) -> None:
    """A refusal leaves the prompt as it is. Only a `typed` line is cleared from it and remembered."""
    desk.check_file()
    call, prompt = desk.session.parse(line, desk.selection.creature), desk.prompt
    if call.wants_form or call.command.action in ("screen", "report"):
        errands.run(desk, call)
        if typed:
            prompt.accept(line, line)
            desk.offer_an_answer()
        return
    try:
        entry = desk.session.do(call._replace(faces=call.faces + faces), roll_the_rest=roll_the_rest)
    except FaceNeeded as need:
        desk.asking = Asking(line, faces, need)
        prompt.set("")
        return
    if typed:
        prompt.accept(call.line, replay_of(entry))
    desk.asking = None
    desk.close_pages()
    _follow_with_the_selection(desk, call)
    desk.show(entry)


def _follow_with_the_selection(desk: Desk, call: Call) -> None:
    name, args = call.command.name, call.args
    if name == "attack":
        desk.selection.select(desk.campaign, args["target"])
    elif name == "cast" and "targets" in args:
        desk.selection.select(desk.campaign, args["targets"][0])
    elif name in ("start", "add") and desk.selection.pane == "party":
        desk.selection.row = None  # so that it settles on a monster


def _press_at_the_table(desk: Desk, key: str, character: str | None) -> None:
    prompt = desk.prompt
    untouched = not prompt.text or prompt.suggestion_at is not None
    action = keys.ACTIONS.get(key) or (keys.ON_AN_EMPTY_LINE.get(character or "") if untouched else None)
    match action:
        case "submit":
            _submit(desk)
        case "cancel":
            _cancel(desk)
        case "undo" if desk.asking and desk.asking.faces:
            run(desk, desk.asking.line, desk.asking.faces[:-1])
        case "undo" if desk.asking:
            _cancel(desk)
        case "next" | "redo" if desk.asking:
            pass
        case "next" | "undo" | "redo" | "help":
            run(desk, action)
        case "up" | "down":
            _arrow(desk, 1 if action == "down" else -1)
        case "tab" | "back_tab":
            _tab(desk, 1 if action == "tab" else -1)
        case "earlier" | "earlier_with_dice":
            prompt.recall(1, with_dice=action == "earlier_with_dice")
        case "later":
            prompt.recall(-1)
        case "page_up" | "page_down":
            desk.log.scroll(max(_LEAST_LOG_PAGE, desk.log.height - 1) * (1 if action == "page_up" else -1))
        case _ if key == "right" and prompt.ghost(prompt.choices(desk.context)):
            prompt.complete(desk.context)
        case _:
            prompt.press(key, character)


def _submit(desk: Desk) -> None:
    campaign = desk.campaign
    if desk.asking:
        faces = read_faces(Phrase(desk.prompt.text))
        run(desk, desk.asking.line, desk.asking.faces + faces, typed=True, roll_the_rest=not faces)
    elif desk.line:
        run(desk, desk.line, typed=True)
    elif campaign.questions:
        desk.offer_an_answer()
    elif campaign.monsters and not campaign.fight:
        run(desk, "start")
    elif offer := desk.selection.offer(campaign):
        run(desk, f"start {in_quotes(offer.name)}")


def _cancel(desk: Desk) -> None:
    desk.prompt.set(desk.asking.line if desk.asking else "")
    desk.asking = None
    desk.log.follow()


def _arrow(desk: Desk, step: int) -> None:
    if desk.prompt.suggestion_at is not None:
        desk.offer_an_answer(step)
    elif desk.prompt.is_recalling:
        desk.prompt.recall(-step)
    elif desk.selection.pane == "log":
        desk.log.scroll(-step)
    else:
        desk.selection.move(desk.campaign, step)


def _tab(desk: Desk, step: int) -> None:
    if desk.prompt.suggestion_at is not None:
        desk.offer_an_answer(step)
    elif desk.prompt.text:
        desk.prompt.complete(desk.context, step)
    else:
        desk.selection.next_pane(desk.campaign, step)
