"""Keys, and the methods that they call."""

from typing import NamedTuple

Hint = tuple[str, str]  # for the footer: the key, and what it does

_SHOWN = {" ": "Space", "escape": "Esc", "up": "↑", "down": "↓", "pageup": "PgUp", "pagedown": "PgDn"}


class Binding(NamedTuple):
    keys: tuple[str, ...]  # a printable character as itself, and any other key by Textual's name
    action: str  # a method of the context's handler, which may return False to pass the key on
    args: tuple[object, ...] = ()
    hint: Hint | None = None

    @property
    def shown(self) -> str:
        key = self.keys[0]
        return _SHOWN.get(key) or key.title().replace("Ctrl+", "^")


def bind(keys: str, action: str, *args: object, hint: Hint | None = None) -> Binding:
    return Binding(tuple(" " if key == "space" else key for key in keys.split()), action, args, hint)


class Keymap:
    """The keys of one context. Its hints come in the order declared."""

    def __init__(self, *bindings: Binding) -> None:
        self.bindings = bindings
        self.hints = tuple(binding.hint for binding in bindings if binding.hint)
        self._by_key = {key: binding for binding in bindings for key in binding.keys}

    def press(self, handler: object, key: str, character: str | None) -> bool:
        """Whether the key was taken."""
        binding = self._by_key.get(character or key)
        return binding is not None and getattr(handler, binding.action)(*binding.args) is not False
