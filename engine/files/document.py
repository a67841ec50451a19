"""A campaign together with the text that it came from.

A save rewrites the [play] table and only those entries that changed. Numbers are changed where they
stand. Any other change is written with tomli-w, or with tomlkit where an entry has comments or prose to
keep. What tomlkit patched must read back equal before it is used.
"""

from collections import Counter
from contextlib import suppress
from functools import lru_cache, partial
from typing import Any

import tomli
from msgspec.structs import replace

from engine.common import limits
from engine.common.errors import Illegal, InvalidCampaign
from engine.files import blocks
from engine.files.blocks import COMMENTS, PREAMBLE, Block, lost_comments, pair_up
from engine.files.encoding import decoded
from engine.files.lines import with_lines
from engine.files.numbers import renumbered
from engine.files.parsing import parsed
from engine.files.reading import read_campaign, read_contents
from engine.files.resuming import hero_extras
from engine.model.house_rules import Rules
from engine.model.state import Campaign, Memory
from engine.schema.contents import CONTENTS, LISTS, OWN_FIELDS, OWN_KEYS, Contents, contents_of
from engine.schema.entries import AIM, FIGHT, MONSTER, RULES, SEAT
from engine.schema.fields import Data, Problems, Schema, plain_key, toml_of
from engine.schema.play import PLAY, Play, Stamp, play_of, stamp_in
from engine.schema.rooms import MEMORY

BANNER = "# mazectl rewrites the [play] table below as you play. Everything else is yours to edit."
_ROOTS = (PREAMBLE, *(field.key for field in OWN_FIELDS if field.one or field.key in LISTS))


class Document:
    def __init__(self, raw: bytes) -> None:
        self._text, self._newline, notices = decoded(raw)
        data = parsed(self._text)
        reading = Problems(warnings=notices)
        self.campaign, contents = read_campaign(data, reading)
        if not reading.keys.keys().isdisjoint(reading.warnings):
            reading.warnings = with_lines(reading, self._text, data)
        if reading.errors:
            raise InvalidCampaign(reading.errors, reading.warnings)
        play = contents.play or Play()
        self.warnings = reading.warnings
        self.stamp = stamp_in(play)
        self._play_extras = play.extra, hero_extras(self.campaign.party, play)
        self._spellings = {plain_key(key): key for key in data}
        self._play_as_read = {key: found for key, found in data.items() if plain_key(key) == "play"}
        self._memory_texts: dict[int, tuple[Memory, str]] = {}  # by id(), since hashing them all takes longer
        self._all_memories: tuple[tuple[Memory, ...], str] = (), ""
        self._said = replace(contents, play=None)  # what the blocks say
        self._blocks: list[Block] = []

    def bytes_for(self, campaign: Campaign, stamp: Stamp) -> bytes:
        """The file that holds this state. Refuses a state that could not be read back."""
        wanted = contents_of(campaign, self._said)
        self._blocks = self._blocks or self._own_blocks()
        if wanted != self._said:
            self._blocks, self._said = self._revised(wanted), wanted
        play = play_of(campaign, stamp, *self._play_extras)
        text = _joined([*self._blocks, Block("play", _play_text(play, self._memories_text(play.memories)))])
        raw = text.replace("\n", self._newline).encode()
        if len(raw) > limits.FILE_BYTES:
            raise Illegal(f"The campaign file would pass the limit of {limits.FILE_BYTES // 10**6} MB.")
        return raw

    def _memories_text(self, memories: tuple[Memory, ...]) -> str:
        if self._all_memories[0] is memories:
            return self._all_memories[1]
        known = self._memory_texts
        each = [known.get(id(one)) or (one, _section("play.rooms", MEMORY, one, entry=True)) for one in memories]
        self._memory_texts = {id(pair[0]): pair for pair in each}
        self._all_memories = memories, "".join([text for _, text in each])
        return self._all_memories[1]

    def _own_blocks(self) -> list[Block]:
        """All but the [play] table, whose comments move up out of harm's way."""
        own = []
        for block in blocks.split(self._text):
            if block.root != "play":
                own.append(block)
            elif comments := lost_comments(block.text, BANNER):
                own.append(Block(COMMENTS, "\n" + comments))
        if "format" not in self._spellings:
            own[0] = Block(PREAMBLE, f"format = {self._said.format}\n{own[0].text}")
        return own if self._is_sound(own) else self._start_afresh(self._said, self._text)

    def _is_sound(self, own: list[Block]) -> bool:
        """Entries are replaced by their place, so a wrong cut must be caught before it costs one."""
        counts, said = Counter(block.root for block in own), self._said
        in_step = all(counts[root] in (0, len(getattr(said, root))) for root in LISTS.keys() - _unread(said))
        return in_step and (self._lacks_only_play(text := _joined(own)) or _read_back(text) == said)

    def _lacks_only_play(self, text: str) -> bool:
        """Whether it is the file as it was read, up to a whole [play] table at its end. That is quicker to tell."""
        with suppress(tomli.TOMLDecodeError):
            return self._text.startswith(text) and tomli.loads(self._text[len(text) :]) == self._play_as_read
        return False

    def _start_afresh(self, contents: Contents, old_text: str) -> list[Block]:
        self._spellings = {}
        return _afresh(contents, old_text)

    def _revised(self, wanted: Contents) -> list[Block]:
        said, revised = self._said, list(self._blocks)
        inline = _keys_of(revised[0])
        # New rules can change what a hero's missing numbers mean, so then every hero is spelled out.
        new_rules = wanted.rules != said.rules
        changed = [key for key in OWN_KEYS if getattr(wanted, key) != getattr(said, key)]
        if not _unread(said).isdisjoint(LISTS.keys() & changed):  # its blocks are not entries, or not all of them
            return self._start_afresh(wanted, _joined(self._blocks))
        in_preamble = [key for key in changed if key in inline or key not in _ROOTS]
        if in_preamble:
            parts = (Contents(**{key: getattr(one, key) for key in in_preamble}) for one in (said, wanted))
            old, new = map(CONTENTS.write, parts)
            revised[0] = Block(PREAMBLE, _patched(revised[0].text, old, new, CONTENTS))
        if new_rules and "rules" not in inline:
            text = next((block.text for block in revised if block.root == "rules"), "")
            _put(revised, "rules", [self._entry("rules", RULES, text, said.rules, wanted.rules, wanted)])
        for root in LISTS.keys() - inline:
            if root in changed or (new_rules and root == "party"):
                self._revise_list(revised, root, wanted, spell_out=new_rules and root == "party")
        is_checked = not new_rules and (not in_preamble or self._preamble_says(revised, in_preamble, wanted))
        if not is_checked and _read_back(_joined(revised)) != wanted:
            return self._start_afresh(wanted, _joined(self._blocks))
        return revised

    def _preamble_says(self, revised: list[Block], keys: list[str], wanted: Contents) -> bool:
        """Whether it has changed in just these keys, which no other block has. If so, the rest need not be read."""
        if any(block.root in keys for block in revised):
            return False
        old, new = (_read_back(own[0].text, wanted.rules) for own in (self._blocks, revised))
        return old is not None and new == replace(old, **{key: getattr(wanted, key) for key in keys})

    def _revise_list(self, revised: list[Block], root: str, wanted: Contents, *, spell_out: bool) -> None:
        olds, news = getattr(self._said, root), getattr(wanted, root)
        texts = [block.text for block in revised if block.root == root]
        sources = pair_up([one.name for one in olds], [one.name for one in news])
        entries = []
        for source, new in zip(sources, news, strict=True):
            text, old = ("", None) if source is None else (texts[source], olds[source])
            unchanged = old == new and not spell_out
            entries.append(text if unchanged else self._entry(root, LISTS[root], text, old, new, wanted))
        _put(revised, root, entries)
        gone = set(range(len(texts))).difference(sources)
        if orphans := lost_comments("".join(texts[at] for at in sorted(gone))):
            revised.append(Block(COMMENTS, "\n" + orphans))

    def _entry(self, root: str, table: Schema[Any], text: str, old: Any, new: Any, wanted: Contents) -> str:
        before, after = table.write(old) if old else {}, table.write(new)
        if quick := root in LISTS and renumbered(text, before, after, table):
            _require_readable(table, after, new.name)
            return quick
        laid_out = partial(_section, self._spellings.get(root, root), table, entry=root in LISTS)
        plain, comments = laid_out(new), lost_comments(text)
        has_own_prose = ('"""' in text or "'''" in text) and text != laid_out(old)
        if not (comments or has_own_prose):
            return plain
        if root in LISTS:
            text = _patched(text, {root: [before]}, {root: [after]}, CONTENTS)
        else:
            text = _patched(text, {root: before}, {root: after}, CONTENTS)
        read = _read_back(text, wanted.rules)
        return text if read and getattr(read, root) in (new, (new,)) else "\n" + comments + plain.lstrip("\n")


def new_file(name: str) -> bytes:
    return _joined(_afresh(Contents(name=name), "")).encode()


def file_of(campaign: Campaign) -> bytes:
    """In our own layout, and with no [play] table."""
    return _joined(_afresh(contents_of(campaign, Contents()), "")).encode()


def _unread(contents: Contents) -> set[str]:
    """The keys under which the file has something of its own."""
    return set(map(plain_key, tomli.loads(contents.extra)))


def _patched(text: str, old: dict[str, Any], new: dict[str, Any], table: Schema[Any]) -> str:
    """The text as it was if tomlkit cannot patch it, which the reading back then catches."""
    from engine.files.patch import patched

    try:
        result = patched(text, old, new, table).rstrip("\n") + "\n"
    except Exception:  # it fails in many ways on unusual layouts
        return text
    return result + lost_comments(text, result)


def _read_back(text: str, rules: Rules | None = None) -> Contents | None:
    reading = Problems()
    try:
        contents = read_contents(tomli.loads(text), reading, rules)
    except tomli.TOMLDecodeError:
        return None
    return None if reading.errors else contents


def _afresh(contents: Contents, old_text: str) -> list[Block]:
    """The whole file in our own layout, under whatever comments the old one had."""
    plain_keys = {key: getattr(contents, key) for key in OWN_KEYS if key not in _ROOTS}
    top = CONTENTS.write(Contents(**plain_keys, extra=contents.extra))
    for key in [key for key in top if plain_key(key) in LISTS and getattr(contents, plain_key(key))]:
        spare = key  # we now need a key that the file used for something else, so its value is kept beside ours
        while spare in top:
            spare = f"was_{spare}"
        top[spare] = top.pop(key)
    fresh = blocks.split(lost_comments(old_text, BANNER) + toml_of(top))
    fresh.append(Block("rules", _section("rules", RULES, contents.rules)))
    for root, table in LISTS.items():
        fresh += [Block(root, _section(root, table, one, entry=True)) for one in getattr(contents, root)]
    return fresh


def _put(revised: list[Block], root: str, texts: list[str]) -> None:
    """Replace the blocks of one root, in the places that they had."""
    places = [at for at, block in enumerate(revised) if block.root == root]
    for at in reversed(places[len(texts) :]):
        del revised[at]
    for at, text in zip(places, texts, strict=False):
        revised[at] = Block(root, text)
    earlier = _ROOTS[: _ROOTS.index(root)]
    end = max(places or (at for at, block in enumerate(revised) if block.root in earlier)) + 1
    revised[end:end] = [Block(root, text) for text in texts[len(places) :]]


@lru_cache(maxsize=3 * limits.COMBATANTS)
def _section(path: str, table: Schema[Any], value: Any, *, entry: bool = False) -> str:
    data = table.write(value)
    _require_readable(table, data, getattr(value, "name", path))
    if not data:
        return ""
    for key in reversed(path.split(".")):
        data = {key: data}
    text = toml_of(data)
    # Left to itself tomli-w writes short entries inline, where nobody can append another.
    return "\n" + (f"[[{path}]]" + text.removeprefix(f"[{path}]") if entry else text)


def _require_readable(table: Schema[Any], data: Data, name: str) -> None:
    reading = Problems()
    table.read(data, name, reading)
    if reading.errors:
        raise Illegal(f"That could not be saved. {reading.errors[0]}")


def _play_text(play: Play, memories: str) -> str:
    data = PLAY.write(replace(play, played=play.played[:1], fight=None, monsters=(), memories=()))
    if memories and "rooms" in data:  # what could not be read there
        data["was_rooms"] = data.pop("rooms")
    top = toml_of({"play": data})
    if play.played:  # it grows with every room, and tomli-w is slow over a long list
        top = top.replace(_played(play.played[:1]), _played(play.played), 1)
    parts = [f"\n{BANNER}\n", top, memories]
    if (fight := play.fight) and fight.extra:
        parts.append(_section("play.fight", FIGHT, fight))
    elif fight:  # a turn changes no seat, so their text is kept
        parts.append(_section("play.fight", FIGHT, replace(fight, seats=(), aims=())))
        parts += [_section("play.fight.seats", SEAT, seat, entry=True) for seat in fight.seats]
        parts += [_section("play.fight.aims", AIM, aim, entry=True) for aim in fight.aims]
    parts += [_section("play.monsters", MONSTER, monster, entry=True) for monster in play.monsters]
    return "".join(parts)


def _played(names: tuple[str, ...]) -> str:
    return f"\nplayed = [\n{''.join(map(_list_line, names))}]\n"


@lru_cache(maxsize=2 * limits.COMBATANTS)
def _list_line(name: str) -> str:
    return f"    {toml_of({'name': name}).removeprefix('name = ').rstrip()},\n"


@lru_cache(maxsize=2)
def _keys_of(preamble: Block) -> frozenset[str]:
    return frozenset(map(plain_key, tomli.loads(preamble.text)))


def _joined(parts: list[Block]) -> str:
    return "".join([block.text for block in parts])
