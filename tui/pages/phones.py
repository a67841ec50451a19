"""The link for phones, with its QR code. The prompt stays in use."""

from engine.wording.spans import Line
from tui.keys import bindings
from tui.state.overlay import Overlay
from tui.state.phones import Invitation
from tui.state.screen import ScreenState
from tui.text.lines import Drawing, all_wrapped, centred, in_the_middle, side_by_side, width_of
from tui.text.qr import lines_needed, qr_code

_LEAST_WORDS, _MOST_WORDS = 30, 44  # cells beside the code
_GUTTER = "   "


class PhonesPage(Overlay):
    keymap = bindings.PHONES

    def __init__(self, state: ScreenState) -> None:
        self.state = state
        self._blocks_allowed = False  # in spite of ASCII

    def switch_blocks(self) -> bool:
        if idle := not self.state.prompt.text:
            self._blocks_allowed = not self._blocks_allowed
        return idle

    def help_line(self) -> Line:
        """Who can reach it is said here too, since a narrow page has no room beside the code."""
        serving = self.state.phones.serving
        is_open = serving and not serving.invitation.is_local
        return [("Anyone on the network with this link can open it. ", "warn")] * bool(is_open) + [
            ("Esc leaves it running.", "dim")
        ]

    def draw(self, width: int, height: int) -> Drawing:
        if not (serving := self.state.phones.serving):
            return Drawing([[("Nothing is being served. serve starts it.", "dim")]], "Phones")
        invitation = serving.invitation
        address = [centred(line, width) for line in all_wrapped([[(invitation.url, "heading")]], width)]
        room = height - len(address)
        blocks = self._blocks_allowed or not self.state.ascii_only
        light = self.state.settings.theme == "light"
        code = qr_code(invitation.url, width, room, blocks=blocks, light=light)
        if not code:
            words = [self._why_no_code(invitation.url, room, blocks=blocks), [], *_words(invitation)]
            return Drawing([*address, [], *all_wrapped(words, width)], "Phones")
        code_width = width_of(code[0])
        if (beside := min(_MOST_WORDS, width - code_width - len(_GUTTER))) >= _LEAST_WORDS:
            words = all_wrapped(_words(invitation), beside)
            code = side_by_side(code, [*[[]] * ((len(code) - len(words)) // 2), *words], code_width, [(_GUTTER, "")])
        else:
            code += all_wrapped(_words(invitation), width)
        lines = [*address, *[[]] * (room > len(code)), *in_the_middle(code, width, len(code))]
        return Drawing([*[[]] * ((height - len(lines)) // 2), *lines], "Phones")

    def _why_no_code(self, url: str, room: int, *, blocks: bool) -> Line:
        short = lines_needed(url, blocks=blocks) - room
        larger = f"{short} more line{'s' * (short > 1)}" if short > 0 else "a wider terminal"
        if blocks:
            return [(f"The QR code needs {larger}.", "warn")]
        return [
            ("Tab shows the QR code", "strong warn"),
            (f", in block characters. In ASCII it needs {larger}.", "warn"),
        ]


def _words(invitation: Invitation) -> list[Line]:
    first = "For phones, type serve lan." if invitation.is_local else "Scan this with a phone on the same Wi-Fi."
    choices = [
        ("serve lan", "the room's network") if invitation.is_local else ("serve local", "this computer alone"),
        ("serve new link", "the old one stops"),
        ("serve off", "stop serving"),
    ]
    notes: list[Line] = [[(invitation.audience, "strong" if invitation.is_local else "strong warn")], [(first, "")]]
    if others := invitation.other_addresses:
        notes += [[], [(f"Wrong network? Use serve host ADDRESS, with {' or '.join(others[:3])}.", "dim")]]
    if invitation.warning:
        notes += [[], [(invitation.warning, "warn")]]
    return [*notes, [], *([(f"{line:<16}", "label accent"), (does, "dim")] for line, does in choices)]
