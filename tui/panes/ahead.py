"""The Ahead pane: what the offer that is picked would lead to."""

from engine.wording.spans import Line, paragraphs
from tui.panes.pane import Pane
from tui.text.lines import Drawing, all_wrapped


class AheadPane(Pane):
    name = "ahead"
    padding = 1

    def draw(self, width: int, height: int) -> Drawing:
        campaign = self.state.campaign
        step = self.state.offers.marked
        if step and step.challenge:
            from engine.wording.sheets import challenge_sheet

            title, told = step.challenge.name, challenge_sheet(step.challenge)[1:]
        elif step and (room := step.leads_to):
            from engine.wording.room_briefs import waiting_in

            things: list[Line] = [
                [(f"{sort:<11}", "label"), *line] for sort, line in waiting_in(campaign, room).items()
            ]
            title, told = room.name, things + paragraphs(room.notes, "dim")
        else:
            return Drawing([])
        lines = all_wrapped(told, width)
        return Drawing(lines[:height], f"Ahead · {title}", "more: encounters" if lines[height:] else "")
