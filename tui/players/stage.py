"""The top of the players' screen, which is read from across the table: whose turn it is, and what was shared."""

from itertools import groupby, takewhile
from typing import NamedTuple

from rich.cells import cell_len

from engine.common.text import NUMBER_AT_END
from engine.players.view import PlayersView
from engine.wording.crowds import Place
from engine.wording.spans import DOT, Line, joined, paragraphs
from tui.text.banner import lettering, span_of
from tui.text.lines import all_wrapped, at_most, centred, fitted, in_the_middle, width_of

PAGE_SECONDS = 15
_WIDEST_PROSE = 90
_LONGEST_IN_THE_ORDER = 24
_NEXT_IN_LETTERS_FROM = 8  # rows of the name above it
_LEAST_CELLS_A_LETTER = 6
_FRAME = 4  # cells across


class Stage(NamedTuple):
    width: int
    ascii_only: bool

    def title(self, text: str, role: str, rows: int) -> list[Line]:
        """In exactly so many rows, so that nothing below moves. What the font cannot draw stands in a solid band."""
        for wording in ever_shorter(text):
            if letters := self._letters(wording, role, rows):
                return in_the_middle(letters, self.width, rows)
        words = fitted(centred([(at_most(text, self.width - 2), "")], self.width), self.width)
        band = in_the_middle([words], self.width, min(rows, 5 if rows > 5 else 3))
        solid = [[(part, f"triumph {role}") for part, _ in fitted(line, self.width)] for line in band]
        return in_the_middle(solid, self.width, rows)

    def heading(self, text: str, rows: int) -> list[Line]:
        """A room or a campaign, whose name is in the top line too. It takes only the rows that it needs."""
        letters = self._letters(text, "accent", rows) or [[(f" {at_most(text, self.width - 2)} ", "triumph")]]
        return [centred(row, self.width) for row in letters]

    def turn(self, view: PlayersView, rows: int) -> list[Line]:
        if view.turn is None:
            return self.title(f"Round {view.round}", "accent", rows)
        lines = self.title(view.turn, _role_of(view, view.turn), rows) if rows > 1 else []
        lines += [*[[]] * (rows > 3), self.caption(view)]
        if rows >= _NEXT_IN_LETTERS_FROM and not self.ascii_only:
            wordings = (f"next: {wording}" for wording in ever_shorter(view.next or ""))
            letters = next(filter(None, (self._letters(one, "dim", 3) for one in wordings)), []) if view.next else []
            lines += [[], *in_the_middle(letters, self.width, 3)]
        return lines

    def caption(self, view: PlayersView) -> Line:
        """Whose turn it is, in ordinary letters."""
        if view.turn is None:
            return []
        is_dead = any(one.acting and one.dead for one in view.places)
        words = " ✝ {} is dead " if is_dead else " ▶ {}'s turn "
        room = self.width - len(words.format("") + "  ▷ next: ")
        following = at_most(view.next or "", max(room // 2, room - cell_len(view.turn)))
        acting = at_most(view.turn, room - cell_len(following))
        line = [(words.format(acting), "strong bad" if is_dead else f"triumph {_role_of(view, view.turn)}")]
        if view.next:
            line += [("  ▷ next: ", "dim"), (following, f"strong {_role_of(view, view.next)}")]
        return centred(line, self.width)

    def order(self, places: tuple[Place, ...], rows: int) -> list[Line]:
        """One that is too long starts from whoever is acting, so that the marks always show."""
        lines = self._filled(places)
        if len(lines) > rows:
            at = next((at for at, one in enumerate(places) if one.acting), 0)
            lines = self._filled(places[at:] + places[:at])
        if len(lines) > rows:
            lines[rows - 1].append((" …", "dim"))
        return [centred(line, self.width) for line in lines[:rows]]

    def rows_for(self, text: str) -> int:
        """The least that shows all of it in its frame."""
        return len(self._prose(text, self.width)) + 2 if text else 0

    def framed(self, text: str, rows: int, spare: int, age: float, role: str = "accent") -> list[Line]:
        """In at most `rows`, turning pages as it ages if it must. Large letters repeat it if `spare` rows allow."""
        inner, height = self.width - _FRAME, max(1, rows - 2)
        prose, note = self._prose(text, _WIDEST_PROSE), ""
        if len(prose) > height:
            prose = self._prose(text, self.width)
        if len(prose) > height:
            pages = -(-len(prose) // height)
            page = int(max(0, age)) // PAGE_SECONDS % pages
            prose, note = (prose[page * height :] + [[]] * height)[:height], f" {page + 1} of {pages} ─"
        body = in_the_middle(prose, inner, len(prose))
        if large := self._large(text, spare - len(body) - 4):
            body = [[], *large, [], *body]
        elif spare >= len(body) + 4:
            body = [[], *body, []]
        return [
            [("╭" + "─" * (self.width - 2) + "╮", role)],
            *([("│ ", role), *fitted(line, inner), (" │", role)] for line in body),
            [("╰" + note.rjust(self.width - 2, "─") + "╯", role)],
        ]

    def _prose(self, text: str, widest: int) -> list[Line]:
        return all_wrapped(paragraphs(text, "strong"), min(widest, self.width - _FRAME))

    def _large(self, text: str, rows: int) -> list[Line]:
        """Word-wrapped, at the largest size that takes no more rows."""
        inner, words = self.width - _FRAME, text.split()
        if len(text) > inner * rows // _LEAST_CELLS_A_LETTER or not all(map(span_of, words)):
            return []
        for size, gap in ((2, 1),) if self.ascii_only else ((3, 1), (2, 1), (1, 1), (1, 0)):
            lines, tall = _broken(words, inner // size), -(-size * 5 // 2)
            if len(lines) * (tall + gap) - gap <= rows and all(span_of(line) * size <= inner for line in lines):
                drawn = ([*[[]] * gap, *self._letters(line, "", tall, inner)] for line in lines)
                return [centred(row, inner) for block in drawn for row in block][gap:]
        return []

    def _letters(self, text: str, role: str, rows: int, width: int = 0) -> list[Line]:
        letters = lettering(text, width or self.width, rows, halves=not self.ascii_only)
        if not self.ascii_only:
            return [[(row, role)] for row in letters]
        solid = f"triumph {role}"  # spaces in reverse video, which carry further than any ASCII sign
        return [[(" " * len(list(run)), solid * (cell != " ")) for cell, run in groupby(row)] for row in letters]

    def _filled(self, places: tuple[Place, ...]) -> list[Line]:
        lines: list[Line] = []
        for place in map(_in_the_order, places):
            if lines and width_of([*lines[-1], DOT, *place]) <= self.width - 2:
                lines[-1] = joined([lines[-1], place])
            else:
                lines.append(place)
        return lines


def _in_the_order(place: Place) -> Line:
    name = at_most(place.name, _LONGEST_IN_THE_ORDER)
    if place.acting:
        return [(f"▶ {name}", "star")]
    return [(f"▷ {name}", "")] if place.next else [(name + " ✝" * place.dead, "dim")]


def _role_of(view: PlayersView, name: str) -> str:
    return "hero" if any(hero.name == name for hero in view.heroes) else "monster"


def ever_shorter(name: str) -> list[str]:
    """Without its "of the…", and then one word: a monster's last, with its number, or anyone else's first."""
    number = found[0] if (found := NUMBER_AT_END.search(name)) else ""
    first, *rest = name.removesuffix(number).split() or [""]
    words = [first, *takewhile(lambda word: not word.islower(), rest)]
    word = words[-1] if number else next((one for one in words if len(one) > len("Sir")), first)
    return [name, " ".join(words) + number, word + number]


def _broken(words: list[str], width: int) -> list[str]:
    lines: list[str] = []
    for word in words:
        if lines and span_of(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
