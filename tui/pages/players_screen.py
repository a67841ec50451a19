"""The players' screen. It is given a PlayersView and nothing else, so it has no secret to let slip."""

from datetime import datetime, timedelta

from rich.cells import cell_len

from engine.common.text import printable
from engine.reports.crowds import MonsterRow
from engine.reports.map_drawing import in_full, picture
from engine.reports.players import HeroCard, PlayersView
from engine.reports.prose import DOT, Line, joined, paragraphs, plain
from engine.reports.sightings import Sighting
from tui.text.banner import banner
from tui.text.lines import (
    Drawing,
    all_wrapped,
    at_most,
    centred,
    fitted,
    hp_bar,
    in_the_middle,
    shortened,
    side_by_side,
    spread,
    wrapped,
)

DRAMA = timedelta(seconds=8)
_HEALTH_ROLES = {"unhurt": "good", "hurt": "warn", "near death": "bad", "dead": "dim"}
_SIGHTING_ROLES = {"critical": "star", "fumble": "warn", "slaughter": "disaster", "death": "bad", "shared": "accent"}
_TALL_FROM = 34
_LONGEST_NAME = 28
_WIDEST_PROSE = 90
_LEAST_BELOW = 13  # lines for the party, the map and the news
_UNBREAKABLE = "\xa0"  # printed as a plain space


def drama(view: PlayersView, now: datetime) -> Sighting | None:
    """A slaughter, for as long as it is news."""
    recent = (scene for scene in view.scenes[:2] if now - scene.time < DRAMA)
    return next((seen for scene in recent for seen in scene.sightings if seen.kind == "slaughter"), None)


def draw(view: PlayersView, now: datetime, width: int, height: int, *, ascii_only: bool, note: str = "") -> Drawing:
    tall, inner = height >= _TALL_FROM, width - 2
    lines = [spread(joined([[(view.title, "dim")], [(view.room, "dim")] * bool(view.room)]), [(note, "faint")], inner)]
    if view.room and not (view.round or drama(view, now)):
        lines += _exploring(view, inner, height - 1, ascii_only=ascii_only)
        return Drawing([[(" ", ""), *line] for line in lines])
    lines += _banner(view, drama(view, now), inner, tall=tall, ascii_only=ascii_only)
    lines += [[], *wrapped(_order(view), inner)[:2], []] if view.order else [[]]
    left = inner * 3 // 5 if view.monsters else inner
    room = max(4, height - len(lines) - (9 if tall else 4))
    heroes = _heroes(view.heroes, left, room)
    monsters = _monsters(view.monster_rows, inner - left - 3, room)
    lines += side_by_side(heroes, monsters, left, [("   " * bool(monsters), "")])
    lines += _lately(_feed(view), inner, height - len(lines))
    return Drawing([[(" ", ""), *line] for line in lines])


def as_text(view: PlayersView) -> str:
    lines = [view.title, *([plain(_whose_turn(view)), "Order: " + plain(_order(view))] if view.round else [])]
    lines += ["", f"Room: {view.room}", *(f"  {row}" for row in view.read_aloud.splitlines())] if view.room else []
    for title, rows in (
        ("Map", list(map(plain, in_full(view.chart))) if view.room and view.chart.names and not view.round else []),
        (
            "Party",
            [
                plain(joined([[(f"{one.name} {one.hp}/{one.max_hp} HP", "")], _marks(one), _gear(one)]))
                for one in view.heroes
            ],
        ),
        ("Monsters", [f"{one.name}: {', '.join(one.health + one.conditions)}" for one in view.monster_rows]),
        ("Lately", [seen.text for seen in _news(view)]),
    ):
        lines += ["", title, *(f"  {row}" for row in rows)] if rows else []
    return "\n".join(lines)


def _exploring(view: PlayersView, width: int, height: int, *, ascii_only: bool) -> list[Line]:
    """The text that was read comes first, and the room's name is in large letters if that leaves it space."""
    prose = all_wrapped(paragraphs(view.read_aloud, "strong"), min(width, _WIDEST_PROSE))
    spare = height - len(prose) - _LEAST_BELOW
    rows = banner(view.room, width, tall=spare >= 12, halves=not ascii_only) if spare >= 5 else []
    lines = [centred([(row, "accent")], width) for row in rows] or [centred([(view.room, "heading")], width)]
    lines = [*[[]] * (spare >= 8), *lines, [], *in_the_middle(prose, width, len(prose)), *[[]] * bool(prose)]
    room = max(3, (height - len(lines)) * 2 // 3)
    left = width // 2 - 1
    monsters = _monsters(view.monster_rows, left, max(2, room - len(view.heroes)))
    company = [*_heroes(view.heroes, left, max(2, room - len(monsters))), *monsters]
    trail, beyond, _ = picture(view.chart, width - left - 2, room) if view.chart.names else ([], "", None)
    lines += side_by_side(company, in_the_middle(trail, width - left - 2, room), left, [("  ", "")])
    return (lines + _lately(_news(view), width, height - len(lines), beyond))[:height]


def _lately(sightings: list[Sighting], width: int, height: int, note: str = "") -> list[Line]:
    feed = [part for seen in sightings for part in wrapped([(seen.text, _SIGHTING_ROLES.get(seen.kind, ""))], width, 2)]
    rule = f" {note}".rstrip().rjust(width, "─")
    return [[(rule, "faint")], *feed[max(0, len(feed) - (height - 1)) :]]


def _news(view: PlayersView) -> list[Sighting]:
    """For where the room's text is shown already."""
    return [seen for seen in _feed(view) if seen.text != printable(view.read_aloud)]


def _banner(view: PlayersView, slaughter: Sighting | None, width: int, *, tall: bool, ascii_only: bool) -> list[Line]:
    if slaughter:
        texts, caption = [("Slaughter!", "bad")], [(f" {slaughter.text} ", "disaster")]
    elif view.round:
        side = "hero" if any(hero.name == view.turn for hero in view.heroes) else "monster"
        texts, caption = [(f"Round {view.round}", "accent"), (view.turn or "", side)], _whose_turn(view)
    else:
        texts, caption = [(view.title, "accent")], []
    lines: list[Line] = []
    roomy = tall or len(texts) == 1
    for text, role in texts:
        rows = banner(text, width, tall=roomy, halves=not ascii_only)
        if rows and roomy:
            lines.append([])
        lines += [centred([(row, role)], width) for row in rows]
    if tall or slaughter:
        lines.append([])
    lines.append(centred(caption, width))
    if slaughter and view.round:
        lines.append(centred(_whose_turn(view), width))
    return lines


def _short(name: str) -> str:
    return at_most(name, _LONGEST_NAME)


def _whose_turn(view: PlayersView) -> Line:
    turn: Line = [(f"{_short(view.turn)}'s turn", "strong")] if view.turn else []
    return joined(
        [[(f"Round {view.round}", "heading")], turn, [(f"next: {_short(view.next)}", "dim")] if view.next else []]
    )


def _order(view: PlayersView) -> Line:
    """A long order starts from whoever is acting, so that the marker always shows."""
    at = next((at for at, one in enumerate(view.places) if one.acting and len(view.places) > 8), 0)
    line = joined(
        [(f"▶ {_short(one.name)}", "star") if one.acting else (_short(one.name) + " ✝" * one.dead, "dim")]
        for one in view.places[at:] + view.places[:at]
    )
    return [span if span is DOT else (span[0].replace(" ", _UNBREAKABLE), span[1]) for span in line]


def _heroes(heroes: tuple[HeroCard, ...], width: int, room: int) -> list[Line]:
    name_width = min(width // 3, max((cell_len(hero.name) for hero in heroes), default=0))
    each = max(1, min(4, room // max(1, len(heroes))))
    lines: list[Line] = []
    for hero in heroes:
        about = joined([_marks(hero), _gear(hero)])
        bar_width = width - name_width - 10 if each > 1 else width // 5
        head = [(shortened(hero.name, name_width) + " ", "strong hero"), *hp_bar(hero.hp, hero.max_hp, bar_width)]
        head.append((f" {f'{hero.hp}/{hero.max_hp}':>7} ", "strong"))
        if each == 1:
            lines.append(fitted(head + about, width))
        else:
            below = wrapped(about, width)[:2] if each > 3 else [fitted(about, width)]
            lines += [head, *below, *[[]] * (each > 2)]
    return _clipped(lines, room, len(heroes) - room + 1)


def _monsters(monsters: tuple[MonsterRow, ...], width: int, room: int) -> list[Line]:
    shown = sorted(monsters, key=lambda one: (not one.acting, one.dead)) if len(monsters) > room else monsters
    lines: list[Line] = [
        [
            (shortened(one.name, min(_LONGEST_NAME, width - 11)), "dim" if one.dead else "strong monster"),
            (f" {', '.join(one.health + one.conditions)}", _HEALTH_ROLES.get(one.health[0], "")),
        ]
        for one in shown
    ]
    return _clipped(lines, room, len(monsters) - room + 1)


def _clipped(lines: list[Line], room: int, left_out: int) -> list[Line]:
    return lines if len(lines) <= room else [*lines[: room - 1], [(f"and {left_out} more", "dim")]]


def _marks(hero: HeroCard) -> Line:
    state = ["dead"] if hero.dead else ["down"] if not hero.hp else []
    marks = ", ".join([*state, *hero.conditions, *hero.maims])
    return joined([[(marks, "warn")] if marks else [], [(f"SP {hero.sp}/{hero.max_sp}", "")] if hero.max_sp else []])


def _gear(hero: HeroCard) -> Line:
    return [(", ".join(hero.gear), "dim")] if hero.gear else []


def _feed(view: PlayersView) -> list[Sighting]:
    return [seen for scene in reversed(view.scenes) for seen in scene.sightings if seen.text]
