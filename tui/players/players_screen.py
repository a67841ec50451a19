"""The players' screen. It is given a PlayersView and nothing else, so it has no secret to let slip."""

from datetime import datetime, timedelta
from typing import NamedTuple

from engine.common.text import printable
from engine.maps.map_drawing import in_full, picture
from engine.players.sightings import Sighting
from engine.players.view import PlayersView
from engine.wording.crowds import MonsterRow
from engine.wording.spans import Line, joined, plain
from tui.players import roster as roster
from tui.players.stage import Stage
from tui.text.lines import Drawing, at_most, centred, in_the_middle, side_by_side, spread, width_of, wrapped

DRAMA = timedelta(seconds=8)
_SIGHTING_ROLES = {
    "critical": "star",
    "fumble": "warn",
    "maim": "strong warn",
    "slaughter": "disaster",
    "death": "strong bad",
    "shared": "accent",
    "level": "good",
}
_ROOMY, _TALL, _VERY_TALL = 22, 34, 46  # a screen's least height
_LETTER_ROWS = {_VERY_TALL: 10, _TALL: 8, _ROOMY: 5, 0: 3}
_TWO_COLUMNS_FROM, _THREE_COLUMNS_FROM = 66, 170
_NARROWEST = 24  # below this, lines are simply cut
_GUTTER = 3
_LEGEND_FROM = 36  # cells across the map
_LEAST_NEWS = 3  # rows, with its rule


class _Notice(NamedTuple):
    text: str
    since: datetime | None


def alert(view: PlayersView, now: datetime) -> Sighting | None:
    """A slaughter, for as long as it is news."""
    recent = (scene for scene in view.scenes[:2] if now - scene.time < DRAMA)
    return next((seen for scene in recent for seen in scene.sightings if seen.kind == "slaughter"), None)


def moves(view: PlayersView, now: datetime) -> bool:
    """Whether time alone may change the picture: a slaughter grows old, and a long text turns its pages."""
    return bool(alert(view, now) or _notices(view))


def draw(view: PlayersView, now: datetime, width: int, height: int, *, ascii_only: bool, note: str = "") -> Drawing:
    stage = Stage(max(width, _NARROWEST) - 2, ascii_only)
    lines = [_top_line(view, note, stage.width), *_upper_part(view, now, stage, height)]
    lines += _lower_part(view, stage, height - len(lines))
    return Drawing([[(" ", ""), *line] for line in lines[:height]])


def as_text(view: PlayersView) -> str:
    lines = [view.title]
    if view.round:
        turn = [
            f"Round {view.round}",
            *[f"{view.turn}'s turn"] * bool(view.turn),
            *[f"next: {view.next}"] * bool(view.next),
        ]
        order = ("▶ " * one.acting + one.name + " ✝" * one.dead for one in view.places)
        lines += [" · ".join(turn), "Order: " + " · ".join(order)]
    lines += ["", f"Room: {view.room}", *(f"  {row}" for row in view.read_aloud.splitlines())] if view.room else []
    party = (joined([[(f"{one.name} {one.hp}/{one.max_hp} HP", "")], roster.about(one)]) for one in view.heroes)
    for title, rows in (
        ("Map", [*map(plain, in_full(view.chart)), *_legend(view)] if _has_map(view) else []),
        ("Party", list(map(plain, party))),
        ("Monsters", [line for one in view.monster_rows for line in _monster_as_text(one)]),
        ("Lately", [seen.text for seen in _news(view, [view.read_aloud])]),
    ):
        lines += ["", title, *(f"  {row}" for row in rows)] if rows else []
    return "\n".join(lines)


def _monster_as_text(row: MonsterRow) -> list[str]:
    lines = [f"{row.name}: {', '.join(row.health + row.conditions)}"]
    if (one := row.acting) and len(row.members) > 1:
        lines.append(f"  ▶ {one.name}: {', '.join((one.health, *one.conditions))}")
    return lines


def _top_line(view: PlayersView, note: str, width: int) -> Line:
    left = joined([(text, role)] for text, role in ((view.room, ""), (view.title, "dim")) if text)
    count = [(f"Round {view.round}", "heading"), ("  ", "")] if view.round else []
    return spread(count + left, [(f" {note}", "faint")], width)


def _notices(view: PlayersView) -> list[_Notice]:
    """What was shared stays up until something else happens, and the room's text until a fight does."""
    latest = (seen.text for scene in view.scenes[:1] for seen in scene.sightings if seen.kind == "shared")
    shared = "\n".join(text for text in latest if view.round or text != printable(view.read_aloud))
    found = [_Notice(shared, view.scenes[0].time)] if shared else []
    if view.room and view.read_aloud and not view.round:
        read = printable(view.read_aloud)
        times = (scene.time for scene in view.scenes if any(seen.text == read for seen in scene.sightings))
        found.append(_Notice(view.read_aloud, next(times, None)))
    return found


def _upper_part(view: PlayersView, now: datetime, stage: Stage, height: int) -> list[Line]:
    """The letters shrink to let a text be read whole, and after them the party gives way to it."""
    notices = _notices(view)
    least = _least_below(view, stage.width, height)
    wanted = sum(stage.rows_for(one.text) for one in notices)
    sizes = [rows for tall, rows in _LETTER_ROWS.items() if height >= tall]
    if notices or not view.round:  # the text is the thing to read
        sizes = [rows for rows in sizes[height >= _ROOMY :] if rows <= 5]
    for rows in (*sizes, 1):
        lines = _headline(view, now, stage, rows, height)
        if 1 + len(lines) + wanted + least <= height:
            break
    for at, (text, since) in enumerate(notices):
        left = height - 1 - len(lines)
        if at and stage.rows_for(text) > left - least:
            break
        later = sum(stage.rows_for(one.text) for one in notices[at + 1 :])
        kept = least if view.round else max(least, height // 3)  # between fights, the map is wanted too
        spare = 0 if at else min(left - later - kept, height // 2)
        age = (now - since).total_seconds() if since else now.timestamp()
        rows = left - least if stage.rows_for(text) <= left - least else left
        lines += stage.framed(text, rows, spare, age, "faint" if at else "accent")
    return lines


def _headline(view: PlayersView, now: datetime, stage: Stage, rows: int, height: int) -> list[Line]:
    gap: list[Line] = [[]] * (height >= _ROOMY and rows > 1)
    if slaughter := alert(view, now):
        told = centred([(f" {at_most(slaughter.text, stage.width - 2)} ", "disaster")], stage.width)
        return [*gap, *stage.title("Slaughter!", "bad", rows), *gap, told, stage.caption(view), *gap]
    if view.round:
        order = stage.order(view.places, 1 + (height >= _TALL)) if height >= _ROOMY and rows > 1 else []
        return [*gap, *stage.turn(view, rows), *gap * (height >= _TALL), *order, *gap * (height >= _TALL)]
    return [*gap, *stage.heading(view.room or view.title, rows), *gap * (rows > 3)]


def _least_below(view: PlayersView, width: int, height: int) -> int:
    """Rows for everyone on a line each, within reason."""
    foes = len(view.monster_rows) + any(row.acting and len(row.members) > 1 for row in view.monster_rows)
    party, others = len(view.heroes) + 1, foes + bool(foes) + 2 * _has_map(view)
    return min(max(party, others) if width >= _TWO_COLUMNS_FROM else party + others, height // 3 + 2)


def _lower_part(view: PlayersView, stage: Stage, height: int) -> list[Line]:
    width = stage.width
    if height < 2:
        return []
    if width >= _THREE_COLUMNS_FROM:
        left = width * 7 // 10
        news = _lately(view, width - left - _GUTTER, height)
        return side_by_side(_company(view, stage._replace(width=left), height), news, left, [(" " * _GUTTER, "")])
    everyone = _least_below(view, width, 3 * height)
    kept = 0 if everyone + _LEAST_NEWS > height else min(height - everyone, max(_LEAST_NEWS, height // 3))
    lines = _company(view, stage, height - kept)
    lines += [[]] * (height - len(lines) > 2 * _LEAST_NEWS)
    return lines + _lately(view, width, height - len(lines))


def _company(view: PlayersView, stage: Stage, height: int) -> list[Line]:
    """The party, and beside or below it the monsters and the map."""
    width = stage.width

    def party(across: int, down: int) -> list[Line]:
        return _section("Party", roster.party(view, across, down - 1, ascii_only=stage.ascii_only), across)

    if not (view.monsters or _has_map(view)):
        return party(width, height)
    if width < _TWO_COLUMNS_FROM:
        ours = party(width, min(len(view.heroes) + 1, max(2, height - 3 * bool(view.monsters))))
        return ours + _surroundings(view, width, height - len(ours))
    left = (width - _GUTTER) // 2
    theirs = _surroundings(view, width - left - _GUTTER, height)
    return side_by_side(party(left, height), theirs, left, [(" " * _GUTTER, "")])


def _surroundings(view: PlayersView, width: int, height: int) -> list[Line]:
    lines = _section("Monsters", roster.monsters(view, width, height - 1), width) if height > 1 else []
    if _has_map(view) and (room := height - len(lines) - 1) >= 1:
        trail, beyond, _ = picture(view.chart, width, room)
        note = "  ".join(filter(None, [*_legend(view) * (width >= _LEGEND_FROM), beyond]))
        lines += _section("Map", in_the_middle(trail, width, min(room, len(trail) + 2)), width, note)
    return lines


def _legend(view: PlayersView) -> list[str]:
    return ["+ exits not taken"] * any(view.chart.untaken)


def _has_map(view: PlayersView) -> bool:
    return bool(view.room and view.chart.names and not view.round)


def _section(title: str, lines: list[Line], width: int, note: str = "") -> list[Line]:
    left, right = [("── ", "faint"), (f"{title} ", "dim")], [(f" {note}", "dim")] * bool(note)
    return [[*left, ("─" * (width - width_of(left + right)), "faint"), *right], *lines] if lines else []


def _lately(view: PlayersView, width: int, height: int) -> list[Line]:
    """The newest is last, and in bold. Folded blows lead with what matters, so it is their end that is cut."""
    lines: list[Line] = []
    newest = view.scenes[0].sightings if view.scenes else ()
    shown = [line for one in _notices(view) for line in (one.text, *one.text.split("\n"))]
    lead = None
    for seen in _news(view, shown)[-height - len(newest) :]:
        is_newest = any(seen is one for one in newest)
        lead = len(lines) if is_newest and seen.kind == "blows" else lead
        role = _SIGHTING_ROLES.get(seen.kind, "") + " strong" * is_newest
        lines += roster.cut_to(wrapped([(seen.text[: 4 * width], role)], width, 2), width, min(3, max(1, height - 1)))
    first = max(0, len(lines) - (height - 1))
    return (
        _section("Lately", lines[first if lead is None else min(first, lead) :][: height - 1], width)
        if height > 1
        else []
    )


def _news(view: PlayersView, shown: list[str]) -> list[Sighting]:
    """Oldest first, and without the texts that are `shown` elsewhere."""
    known = {"", *map(printable, shown)}
    return [seen for scene in reversed(view.scenes) for seen in scene.sightings if seen.text not in known]
