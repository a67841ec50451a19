"""The party and the monsters on the players' screen, as fully as the room allows."""

from rich.cells import cell_len

from engine.players.view import HeroCard, PlayersView
from engine.wording.crowds import MonsterCard, MonsterRow, monster_rows
from engine.wording.spans import Line, bar, joined
from tui.players.stage import ever_shorter
from tui.text.banner import lettering
from tui.text.lines import at_most, fitted, hp_bar, shortened, side_by_side, width_of, window, wrapped

_HEALTHS = {"unhurt": (1.0, "good"), "hurt": (0.6, "warn"), "near death": (0.2, "bad"), "dead": (0.0, "dim")}
_LONGEST_NAME = 28
_LARGE_HP = 11  # cells across, as are the two below
_LARGE_FROM = 56
_METER_FROM = 44
_UNBREAKABLE = "\xa0"  # printed as a plain space


def party(view: PlayersView, width: int, height: int, *, ascii_only: bool) -> list[Line]:
    """Each hero gets the fullest card that leaves room for all."""
    heroes = view.heroes
    large = width >= _LARGE_FROM and not ascii_only and all(one.max_hp < 1000 for one in heroes)
    name_width = min(width // 3, max((cell_len(hero.name) for hero in heroes), default=0))
    digits = max((len(_points(hero)) for hero in heroes), default=0)

    def head(hero: HeroCard, across: int, widest_bar: int = 1000) -> Line:
        name = [_mark(view, hero.name), (shortened(hero.name, name_width) + " ", "dim" if hero.dead else "strong hero")]
        points = (f" {_points(hero):>{digits}} ", "strong")
        meter = hp_bar(hero.hp, hero.max_hp, max(2, min(widest_bar, across - width_of([*name, points]))))
        return [*name, *meter, points]

    def poster(hero: HeroCard) -> list[Line]:
        across = width - _LARGE_HP - 4
        name = next(filter(None, (lettering(one, across, 3) for one in ever_shorter(hero.name))), [])
        letters = [[("  ", ""), (row, "dim" if hero.dead else "hero")] for row in name]
        top = side_by_side(letters, _large_hp(hero), across + 3, [])
        return [*top, head(hero, width), *_indented(about(hero), width, 2), []]

    def card(hero: HeroCard) -> list[Line]:
        across = width - (_LARGE_HP + 2) * large
        lines = [head(hero, across), *_indented(about(hero), across - 1, 2)]
        return [*(side_by_side(lines, _large_hp(hero), across, [(" ", "")]) if large else lines), []]

    def pair(hero: HeroCard) -> list[Line]:
        return [head(hero, width), fitted([("  ", ""), *about(hero)], width)]

    for style in (poster, card, pair)[not large :]:
        lines = [line for hero in heroes for line in style(hero)]
        if len(lines := lines[:-1] if style is not pair else lines) <= height:
            return lines
    lines = [fitted(head(hero, width, width // 6) + about(hero), width) for hero in heroes]
    acting = next((at for at, one in enumerate(heroes) if one.name == view.turn), 0)
    return _clipped(lines, [1] * len(lines), height, acting)


def monsters(view: PlayersView, width: int, height: int) -> list[Line]:
    """Short of room, it cuts each to a line, then folds even a pair, then leaves out the dead, then the furthest."""
    folded = monster_rows(view.monsters, view.turn, 2)
    living = tuple(row for row in folded if not row.dead) or folded
    for rows, most in ((view.monster_rows, 3), (view.monster_rows, 1), (folded, 2), (folded, 1), (living, 1)):
        blocks = _blocks(view, rows, width, most)
        if sum(map(len, blocks)) <= height:
            break
    lines = [line for block in blocks for line in block]
    if 2 * (len(lines) + len(blocks)) <= height + 2:  # with room to spare, a gap sets each apart
        return [line for block in blocks for line in ([], *block)][1:]
    counts = [n for row, block in zip(rows, blocks, strict=True) for n in (len(row.members), *[0] * (len(block) - 1))]
    acting = max((at for at, line in enumerate(lines) if line[0][0] == "▶ "), default=0)
    return _clipped(lines, counts, height, acting)


def about(hero: HeroCard) -> Line:
    state = ["dead"] if hero.dead else ["down"] if not hero.hp else []
    parts = (
        (", ".join(state), "strong bad"),
        (", ".join([*hero.conditions, *hero.maims]), "warn"),
        (f"SP {hero.sp}/{hero.max_sp}" if hero.max_sp else "", ""),
        (", ".join(hero.gear), "dim"),
    )
    return joined([part] for part in parts if part[0])


def _points(hero: HeroCard) -> str:
    return f"{hero.hp}/{hero.max_hp}"


def _large_hp(hero: HeroCard) -> list[Line]:
    role = hp_bar(hero.hp, hero.max_hp, 1)[0][1]
    return [[(row.rjust(_LARGE_HP), role)] for row in lettering(str(hero.hp), _LARGE_HP, 3)]


def _mark(view: PlayersView, name: str) -> tuple[str, str]:
    return ("▶ ", "star") if name == view.turn else ("▷ ", "") if name == view.next else ("  ", "")


def _blocks(view: PlayersView, rows: tuple[MonsterRow, ...], width: int, most: int) -> list[list[Line]]:
    """The lines of each row. Under a crowd stands its member who acts."""
    names = [row.name + ":" * (len(row.members) > 1) for row in rows] + [row.acting.name for row in rows if row.acting]
    name_width = min(_LONGEST_NAME, width - 13, max(map(cell_len, names), default=0))

    def single(one: MonsterCard) -> list[Line]:
        share, role = _HEALTHS[one.health]
        head = [_mark(view, one.name), (shortened(one.name, name_width) + " ", "strong monster" if share else "dim")]
        meter = [*bar(share, 5, role), (" ", "")] if width >= max(_METER_FROM, name_width + 24) else []
        state = joined([[*meter, (one.health, role)], [(", ".join(one.conditions), "warn")] * bool(one.conditions)])
        return _hanging(head, state, width, most)

    def crowd(row: MonsterRow) -> list[Line]:
        name, times, count = row.name.rpartition(" ×")
        name = shortened(f"{at_most(name, name_width - len(times + count) - 1)}{times}{count}:", name_width)
        healths = ([(text.replace(" ", _UNBREAKABLE), _HEALTHS[text.partition(" ")[2]][1])] for text in row.health)
        state = joined([joined(healths, (", ", "dim")), [(", ".join(row.conditions), "warn")] * bool(row.conditions)])
        is_next = not row.acting and any(one.name == view.next for one in row.members)
        head = [("▷ " if is_next else "  ", ""), (name + " ", "dim" if row.dead else "strong monster")]
        return _hanging(head, state, width, most) + (single(row.acting) if row.acting else [])

    return [crowd(row) if len(row.members) > 1 else single(row.members[0]) for row in rows]


def _hanging(head: Line, rest: Line, width: int, most: int) -> list[Line]:
    """What does not fit beside the name goes on beneath it."""
    if most == 1 or width_of(head + rest) <= width:
        return [fitted(head + rest, width)]
    first, *later = cut_to(wrapped(head[1:] + rest, width - 2, 2), width - 2, most)
    return [[head[0], *first], *([("  ", ""), *line] for line in later)]


def _indented(line: Line, width: int, most: int) -> list[Line]:
    return [[("  ", ""), *part] for part in cut_to(wrapped(line, width - 2), width - 2, most)]


def cut_to(lines: list[Line], width: int, most: int) -> list[Line]:
    if len(lines) <= most:
        return lines
    return [*lines[: most - 1], fitted([*lines[most - 1], ("…", "dim")], width)]


def _clipped(lines: list[Line], counts: list[int], height: int, anchor: int) -> list[Line]:
    """`counts` has how many creatures each line stands for."""
    if len(lines) <= height:
        return lines
    shown = max(1, height - 1)
    top = window(0, anchor, len(lines), shown)
    left_out = sum(counts) - sum(max(1, count) for count in counts[top : top + 1]) - sum(counts[top + 1 : top + shown])
    return [*lines[top : top + shown], [(f"  and {left_out} more", "dim")]][:height]
