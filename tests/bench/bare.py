"""The baseline: the least that a Textual app with a prompt can be."""

from textual.app import App
from textual.widgets import Input


class Bare(App):
    def compose(self):
        yield Input(placeholder="ready")


Bare().run()
