"""Loading Textual without the parts that mazectl never shows, which are a sixth of a launch."""

import sys
from importlib import import_module
from types import ModuleType

_UNUSED = (
    "textual.command",  # the command palette, which brings half of the stock widgets
    "textual.widgets._toast",
    "textual.canvas",  # for keylines
    "rich.table",  # for a chart of a theme's colours
    "uuid",  # for toasts and downloads
)


class _StandIn(ModuleType):
    """Whatever is imported from it is an empty class."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {})


def load_textual() -> None:
    """Only what loads meanwhile gets a stand-in. Any later import finds the real module."""
    absent: dict[str, ModuleType | None] = {name: _StandIn(name) for name in _UNUSED}
    absent["ssl"] = None  # asyncio does without it
    absent = {name: module for name, module in absent.items() if name not in sys.modules}
    sys.modules.update(absent)  # type: ignore[arg-type]
    try:
        import_module("textual.app")
    finally:
        for name in absent:
            del sys.modules[name]
