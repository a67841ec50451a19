"""What every page can do."""

from engine.wording.spans import Line
from tui.keys.keymap import Key, Keymap
from tui.text.editor import Editor
from tui.text.lines import Drawing


class Page:
    keymap = Keymap()
    fills_screen = False
    holds_keys = False  # until `catch_up`. A paste is held among them, as the key "paste" with all its text

    @property
    def editor(self) -> Editor | None:
        """Where typing goes. With none, the prompt stays in use."""
        return None

    @property
    def takes_typing(self) -> bool:
        return self.editor is not None

    @property
    def has_unsaved_typing(self) -> bool:
        return False

    @property
    def is_live(self) -> bool:
        """Whether it is changing by itself."""
        return False

    def draw(self, width: int, height: int) -> Drawing:
        raise NotImplementedError

    def press(self, key: str, character: str | None) -> bool:
        """False passes the key on to the table."""
        if self.keymap.press(self, key, character):
            return True
        if self.editor and self.editor.press(key, character):
            self.edited()
        return self.takes_typing or self.fills_screen

    def paste(self, lines: list[str]) -> None:
        self.press("paste", " ".join(lines).strip())

    def catch_up(self) -> list[Key]:
        """Asked of a live page from time to time. It gives back any keys that it has been holding."""
        return []

    def edited(self) -> None:
        """A key has reached its editor."""

    def input_line(self, width: int) -> Line:
        return []

    def help_line(self) -> Line:
        return []

    def scroll(self, step: int) -> None:
        pass

    def wheel(self, step: int, x: int, y: int) -> None:
        self.scroll(step)

    def command_at(self, x: int, y: int) -> str:
        """What a click there runs, in place of `click`."""
        return ""

    def click(self, x: int, y: int) -> None:
        pass

    def resume(self) -> None:
        """The campaign may have changed, on disk or in a page above this one."""

    def close(self) -> None:
        pass
