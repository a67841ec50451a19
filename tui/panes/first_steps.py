"""What a new campaign shows in place of a map or a sheet."""

from engine.wording.spans import Line
from tui.panes.pane import Pane
from tui.text.lines import Drawing, all_wrapped

STEPS = {
    "Set out": (("Enter", "takes the marked offer"), ("hero", "opens a hero's form")),
    "Find your way": (("undo", "takes back any slip"), ("help", "has commands and rules")),
    "Fight": (
        ("m4 ske", "adds four skeletons"),
        ("Enter", "starts, and plays on"),
        ("a2", "attacks monster 2"),
        ("next", "passes the turn"),
    ),
    "Prepare an evening": (
        ("generate", "makes a whole quest"),
        ("bestiary", "lists every monster"),
        ("monster", "makes one of your own"),
        ("room", "makes a room of a maze"),
    ),
}


class FirstStepsPane(Pane):
    name = "first_steps"
    padding = 1

    def draw(self, width: int, height: int) -> Drawing:
        lines: list[Line] = []
        for heading, steps in STEPS.items():
            lines += [[], [(heading, "strong")]]
            lines += ([(f"  {typed:<10}", "label accent"), (does, "dim")] for typed, does in steps)
        return Drawing(all_wrapped(lines[1:], width)[:height], "First steps")
