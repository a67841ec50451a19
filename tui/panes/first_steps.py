"""What a new campaign shows in place of a sheet."""

from engine.wording.spans import Line
from tui.panes.pane import Pane
from tui.text.lines import Drawing, all_wrapped

STEPS = {
    "Make the party": (("hero", "a form for each hero"), ("hero Ann fighter", "or one line")),
    "Fight": (
        ("m4 ske", "adds four skeletons"),
        ("s", "rolls initiative"),
        ("a2", "attacks monster 2"),
        ("next", "passes the turn, as Space does"),
    ),
    "Prepare an evening": (
        ("bestiary", "lists every kind of monster"),
        ("monster", "makes one of your own"),
        ("room", "makes a room of a maze"),
    ),
    "Find your way": (("undo", "takes back any slip, as ^Z does"), ("help", "has every command and rule")),
}


class FirstStepsPane(Pane):
    name = "first_steps"
    padding = 1

    def draw(self, width: int, height: int) -> Drawing:
        lines: list[Line] = []
        for heading, steps in STEPS.items():
            lines += [[], [(heading, "strong")]]
            lines += ([(f"  {typed:<18}", "label accent"), (does, "dim")] for typed, does in steps)
        return Drawing(all_wrapped(lines[1:], width)[:height], "First steps")
