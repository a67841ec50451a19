"""Taking in kinds and encounters that were prepared elsewhere, and copying the campaign's own."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from engine.common.errors import Illegal
from engine.common.names import Named, exactly
from engine.common.text import brief, counted, fold, listed, singulars
from engine.editing import namesakes, preparation
from engine.model import lore
from engine.model.events import Notice
from engine.model.state import Campaign, Creature, Encounter, Exit, Kind, Table
from engine.rules import bestiary
from engine.rules.apply import rule
from engine.rules.encounters import squads_in
from engine.rules.mazes import Plan, plan_of
from engine.rules.step import Step
from engine.rules.weapons import HANDS
from engine.schema.gear import spellbook

E = TypeVar("E", Kind, Encounter, Table)
N = TypeVar("N", bound=Named)

_MOST_CLASHES_NAMED = 20


class Clash(Illegal):
    """A name is taken, and the command may say what is to be done about that."""


class _Sorted(NamedTuple):
    """The names of what arrives, folded, by how it stands to what is here."""

    new: set[str]
    same: set[str]
    clashing: set[str]


@rule("import")
def take_in(
    step: Step,
    source: str,
    kinds: tuple[Kind, ...] = (),
    rooms: tuple[Encounter, ...] = (),
    on_clash: str = "",
    remarks: tuple[str, ...] = (),
    tables: tuple[Table, ...] = (),
) -> None:
    """It is given the whole of what the file held, so a replay needs no file. `on_clash` is replace or skip."""
    before = step.campaign
    kinds, rooms, tables, renamed = namesakes.kept_apart(before, source, kinds, rooms, tables)
    sorts = _sort_kinds(before, kinds), _sort(before.encounters, rooms), _sort(before.tables, tables)
    of_kinds, of_rooms, of_tables = sorts

    def called(names: Iterable[set[str]], most: int = 6) -> str:
        """Some kinds, some rooms and some tables."""
        shelves: dict[str, Sequence[Named]] = {"monster": kinds, "encounter": rooms, "table": tables}
        groups = ((noun, _among(shelves[noun], own)) for noun, own in zip(shelves, names, strict=True))
        return " and ".join(f"{counted(len(them), noun)} ({_names(them, most)})" for noun, them in groups if them)

    clashes, new = called((one.clashing for one in sorts), _MOST_CLASHES_NAMED), called(one.new for one in sorts)
    same = called((of_kinds.same.intersection(_by_name(before.bestiary)), of_rooms.same, of_tables.same))
    if not on_clash and clashes:
        raise Clash(f"Already here, and different: {clashes}. Add replace to take the file's, or skip to keep yours.")
    if not (on_clash or new):
        everything = called(one.same for one in sorts)
        raise Illegal(f"{source} has nothing new to replace or skip. Already here, and the same: {everything}.")
    taken_kinds, taken_rooms, taken_tables = (
        one.new | one.clashing if on_clash == "replace" else one.new for one in sorts
    )
    arriving = _among(rooms, taken_rooms)
    step.update(bestiary=_merged(before.bestiary, _among(kinds, taken_kinds)))
    if taken_tables:
        step.update(tables=_merged(before.tables, _among(tables, taken_tables)))
    step.tell(Notice(f"From {source}: {new or 'nothing new'}"))
    told = [f"{'Replaced' if on_clash == 'replace' else 'Skipped'}: {clashes}"] * bool(clashes)
    told += [f"Already here, and the same: {same}"] * bool(same)
    told += [f"Renamed, since another quest has the name: {listed(map(brief, renamed))}"] * bool(renamed)
    told += _stand_ins(before, kinds, of_kinds.new, arriving)
    step.events += map(Notice, told)
    if rooms:
        _settle_play(step, arriving)
        _join_up(step, Plan(rooms), arriving)
    step.events += map(Notice, remarks)
    if idle := _idle_resistances(step.campaign, _among(kinds, taken_kinds)):
        step.tell(
            Notice(f"No weapon or element here matches, so resisting it or being weak to it does nothing: {idle}")
        )


@rule("copy")
def copy(step: Step, book: str, name: str, to: str) -> None:
    """A copy of a room stands apart, since its exits would lead both ways and so change the maze."""
    campaign, entry = step.campaign, preparation.entry_named(step.campaign, book, name)
    if taken := bestiary.exact_kind(campaign, to) if isinstance(entry, Kind) else exactly(to, campaign.encounters):
        raise Illegal(f'The name "{taken.name}" is taken already. Choose another.')
    step.tell(Notice(f"{to} is a copy of {entry.name}"))
    if isinstance(entry, Kind):
        origin = entry.origin if entry in campaign.bestiary else ""  # what the game says is not said of the copy
        step.update(bestiary=(*campaign.bestiary, replace(entry, name=to, origin=origin)))
        return
    room = replace(entry, name=to, quest="", exits=(), boss=False)
    _forget_play(step, {fold(to)})
    step.update(encounters=(*campaign.encounters, room))
    if entry.quest or entry.boss or plan_of(campaign).ways_from(entry):
        step.tell(Notice(f"It has no exits{', no boss' * entry.boss} and no quest, until link joins it to a maze"))


def _by_name(entries: Iterable[N]) -> dict[str, N]:
    return {fold(one.name): one for one in entries}


def _among(entries: Iterable[N], names: set[str]) -> list[N]:
    return [one for one in entries if fold(one.name) in names]


def _merged(ours: Iterable[E], theirs: Iterable[E]) -> tuple[E, ...]:
    """One that replaces another takes its place."""
    return tuple((_by_name(ours) | _by_name(theirs)).values())


def _sort(ours: Iterable[E], theirs: Iterable[E]) -> _Sorted:
    here, arriving = _by_name(ours), _by_name(theirs)
    same = {name for name, one in arriving.items() if here.get(name) == one}
    return _Sorted(arriving.keys() - here.keys(), same, (arriving.keys() & here.keys()) - same)


def _sort_kinds(campaign: Campaign, kinds: Sequence[Kind]) -> _Sorted:
    """A built-in kind gives way without a clash, unless that would change an encounter that is prepared."""
    new, same, clashing = _sort(bestiary.all_kinds(campaign), kinds)
    free = clashing - _by_name(campaign.bestiary).keys() - _kinds_used(campaign.encounters)
    return _Sorted(new | free, same, clashing - free)


def _kinds_used(rooms: Iterable[Encounter]) -> set[str]:
    return {fold(squad.kind) for room in rooms for squad in squads_in(room) if not squad.survivor}


def _names(entries: Iterable[Named], most: int = 6) -> str:
    return listed((brief(one.name) for one in entries), most=most)


def _stand_ins(before: Campaign, kinds: Sequence[Kind], new: set[str], arriving: list[Encounter]) -> Iterator[str]:
    if hidden := _among(bestiary.built_in(), new):
        yield f"The file's own now comes before the built-in {_names(hidden)}"
    if ours := _among(before.bestiary, _kinds_used(arriving) - _by_name(kinds).keys()):
        yield f"Its encounters will use this campaign's own {_names(ours)}"


def _idle_resistances(campaign: Campaign, kinds: list[Kind]) -> str:
    words = {fold(word): word for kind in kinds for word in kind.resists + kind.weak_to}
    bearers: tuple[Creature | Kind, ...] = (*campaign.party, *bestiary.all_kinds(campaign)) if words else ()
    arms = [*spellbook(), *(one for bearer in bearers for one in bearer.weapons + bearer.spells)]
    arms += (one for room in campaign.encounters for one in room.treasure)
    named = {word for one in arms for word in (one.name, one.kind, one.element)}
    known = {form for word in (*named, *lore.RESISTIBLE, *lore.COMMON_WEAPONS, HANDS.name) for form in singulars(word)}
    return listed((brief(word, 40) for word in words.values() if known.isdisjoint(singulars(word))), most=12)


def _settle_play(step: Step, arriving: list[Encounter]) -> None:
    """A room that replaces one is a revision, and keeps its play as if amended. A new one has not been played."""
    campaign, here = step.campaign, _by_name(step.campaign.encounters)
    revised = _by_name(one for one in arriving if fold(one.name) in here)
    remembered = {*_by_name(campaign.memories), *map(fold, campaign.played)}
    _forget_play(step, _by_name(arriving).keys() - revised.keys())

    def spelled(name: str) -> str:
        return revised[fold(name)].name if fold(name) in revised else name

    memories = (
        replace(one, name=spelled(one.name), walked=tuple(map(spelled, one.walked))) for one in step.campaign.memories
    )
    step.update(room=spelled(campaign.room), played=tuple(map(spelled, step.campaign.played)), memories=tuple(memories))
    if kept := _among(revised.values(), remembered):
        step.tell(Notice(f"What was played in {_names(kept)} stands, until a reset"))


def _forget_play(step: Step, names: set[str]) -> None:
    memories = (
        replace(one, walked=tuple(far for far in one.walked if fold(far) not in names))
        for one in step.campaign.memories
        if fold(one.name) not in names
    )
    step.update(memories=tuple(memories), played=tuple(one for one in step.campaign.played if fold(one) not in names))


def _join_up(step: Step, theirs: Plan, arriving: list[Encounter]) -> None:
    """No door is left that could never open, and no way is lost unless that is said."""
    ours, taken = Plan(step.campaign.encounters), _by_name(arriving)
    # An exit that was written in a room which is skipped is written at its other end instead.
    for room in (one for one in theirs.rooms if fold(one.name) not in taken and ours.room(one.name) != one):
        for one in room.exits:
            far = taken.get(fold(one.to))
            if far and not one.one_way and all(fold(back.to) != fold(room.name) for back in far.exits):
                taken[fold(far.name)] = replace(far, exits=(*far.exits, replace(one, to=room.name)))
    joined = Plan(_merged(ours.rooms, taken.values()))
    opened = []

    def mended(room: Encounter, one: Exit) -> Exit:
        source = theirs if fold(room.name) in taken else ours
        if one.needs and not joined.challenge_for(room, one) and source.challenge_for(room, one):
            opened.append(f"{room.name} to {one.to}")
            return replace(one, needs="")
        return one

    exits = ((room, tuple(mended(room, one) for one in room.exits)) for room in joined.rooms)
    step.update(encounters=tuple(room if new == room.exits else replace(room, exits=new) for room, new in exits))
    if opened:
        step.tell(Notice(f"Open now, since the challenge that it needed is gone: {listed(opened)}"))
    now = _links(joined)
    lost = [way for ends, way in _links(ours).items() if ends not in now and not all(map(theirs.room, ends))]
    lost += [way for ends, way in _links(theirs).items() if ends not in now and not ends.isdisjoint(taken)]
    if lost:
        step.tell(Notice(f"No exit leads from {listed(lost)} now. link makes one"))


def _links(plan: Plan) -> dict[frozenset[str], str]:
    pairs = ((room.name, way.to.name) for room in plan.rooms for way in plan.ways_from(room) if way.written_in is room)
    return {frozenset(map(fold, pair)): " to ".join(pair) for pair in pairs}
