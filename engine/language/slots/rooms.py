"""Rooms, challenges and treasure by name, and the words and outcomes that are prepared for them."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from engine.common.errors import Illegal, Malformed, Refusal, Unknown
from engine.common.names import FILLERS, exactly, pick_named
from engine.common.text import brief, fold, in_quotes, listed
from engine.language.grammar import Args, Context, Grammar, Param, Several, Slot
from engine.language.matching import SeveralReadings, only_reading
from engine.language.slots import effects, gear, lists, naming, new_things, numbers, tables
from engine.language.words import SENTENCE_ENDS, Phrase, safely
from engine.model.state import Campaign, Encounter, Exit, Gear, Result
from engine.rules import finishing, mazes, offered, rooms
from engine.rules.finishing import rooms_in_play
from engine.rules.mazes import Placed, plan_of
from engine.schema import values

_SHARED_WORDS = {"pr", "secret"}


def _pick(phrase: Phrase, *shelves: Iterable[Encounter], what: str = "room") -> Encounter:
    known = [list(shelf) for shelf in shelves]
    try:
        return pick_named(phrase.text, *known, what=what, advice="" if any(known) else "Make one with room NAME.")
    except Unknown:
        if (shorter := phrase.without(("to", "the", "into", "back"))) is phrase:
            raise
    return _pick(shorter, *known, what=what)


def _any_room(phrase: Phrase, context: Context, near: Iterable[Encounter] = ()) -> Encounter:
    """A finished quest's is meant only if no other can be, and is never suggested."""
    in_play = rooms_in_play(context.campaign)
    with suppress(Unknown):
        return _pick(phrase, near, in_play, context.campaign.encounters)
    return _pick(phrase, near, in_play)


def _next_door(campaign: Campaign) -> list[mazes.Way]:
    room = mazes.here(campaign)
    return plan_of(campaign).ways_from(room) if room else []


def _destination(phrase: Phrase, context: Context, _: Args) -> str:
    """A room next door that came in as "Crypt (Its Quest)" is meant before another quest's Crypt."""
    near = [way.to for way in _next_door(context.campaign)]
    renamed = [room for room in near if fold(room.name).startswith(f"{phrase.bare} (")]
    is_that = len(renamed) == 1 and not exactly(phrase.text, near)
    return (renamed[0] if is_that else _any_room(phrase, context, near)).name


def _destinations(context: Context, _: Args) -> list[str]:
    campaign = context.campaign
    if campaign.fight:
        return []
    ways = [way.to for way in _next_door(campaign) if mazes.is_open(campaign, way)]
    entrances = [maze.rooms[0] for maze in finishing.unfinished(campaign) if finishing.is_between_quests(campaign)]
    return [*dict.fromkeys(one.name for one in entrances + (ways if campaign.room else rooms_in_play(campaign)))]


def _current(context: Context) -> Encounter:
    if room := mazes.here(context.campaign):
        return room
    raise Illegal("The party is in no room yet. Enter one with go ROOM.")


def _challenge_here(phrase: Phrase, context: Context, _: Args) -> str:
    room = _current(context)
    known = [placed.challenge for placed in mazes.challenges_at(context.campaign, room)]
    typed = phrase.text if exactly(phrase.text, known) else phrase.without(("the",)).text
    return pick_named(typed, known, what=f"challenge in {room.name}").name


def _challenges_here(context: Context, _: Args) -> list[str]:
    room = mazes.here(context.campaign)
    return [placed.challenge.name for placed in mazes.challenges_at(context.campaign, room)] if room else []


def _all_challenges(campaign: Campaign) -> list[Placed]:
    return [Placed(room, one) for room in campaign.encounters for one in room.challenges]


def any_challenge(phrase: Phrase, context: Context) -> Several:
    """NAME, or NAME in ROOM. One in the party's room comes before its namesakes."""
    campaign = context.campaign
    placed = _all_challenges(campaign)
    places = [at for at, word in enumerate(phrase.words) if word.bare == "in" and 0 < at < len(phrase) - 1]
    for at in () if exactly(phrase.text, [one.challenge for one in placed]) else reversed(places):
        with suppress(Unknown):
            room = _pick(phrase[at + 1 :], campaign.encounters)
            return Several(room=room.name, name=pick_named(phrase[:at].text, room.challenges, what="challenge").name)
    name = pick_named(phrase.text, [one.challenge for one in placed], what="challenge").name
    holders = [one.room.name for one in placed if fold(one.challenge.name) == fold(name)]
    if len(holders) > 1 and campaign.room not in holders:
        cause = f'"{phrase.text}" could be {listed((f"{name} in {room}" for room in holders), "or")}.'
        raise SeveralReadings(phrase.text, (f"{safely(name)} in {safely(room)}" for room in holders), cause)
    return Several(room=campaign.room if campaign.room in holders else holders[0], name=name)


def challenge_names(context: Context, _: Args) -> list[str]:
    return [one.name for room in rooms_in_play(context.campaign) for one in room.challenges]


def _needed(phrase: Phrase, context: Context, args: Args) -> str:
    ends = [room for name in ("room", "to") if (room := exactly(args.get(name, ""), context.campaign.encounters))]
    near = [one for room in ends for one in room.challenges]
    everywhere = [one.challenge for one in _all_challenges(context.campaign)]
    return pick_named(
        phrase.text, near, everywhere, what="challenge", advice="Make it first, with challenge NAME."
    ).name


def _written_in(context: Context, args: Args) -> tuple[Exit, ...]:
    room = exactly(args["room"], context.campaign.encounters)
    return room.exits if room else ()


def _far_end(phrase: Phrase, context: Context, args: Args) -> str:
    """An exit that is there already keeps its names, even if they mean nothing yet."""
    known = (one.to for one in _written_in(context, args) if fold(one.to) == fold(phrase.text))
    return next(known, "") or _pick(phrase, context.campaign.encounters).name


def _lock(phrase: Phrase, context: Context, args: Args) -> str:
    known = (one.needs for one in _written_in(context, args) if fold(one.needs) == fold(phrase.text))
    return next(known, "") or _needed(phrase, context, args)


def _exits(phrase: Phrase, context: Context, args: Args) -> tuple[Exit, ...]:
    parts = () if phrase.bare == "none" or not phrase.text else filter(None, phrase.parts())
    fitted = (only_reading(_EXIT, part, context, {"room": args.get("name", "")}).args for part in parts)
    return tuple(Exit(**{key: value for key, value in one.items() if key != "room"}) for one in fitted)


def spell_exits(exits: Iterable[Exit]) -> str:
    def spelled(one: Exit) -> str:
        to, needs = (safely(name, _EXIT.keywords) for name in (one.to, one.needs))
        return to + f" needs {needs}" * bool(one.needs) + " secret" * one.secret + " one_way" * one.one_way

    return ", ".join(map(spelled, exits))


def _treasure(campaign: Campaign) -> list[Gear]:
    room = mazes.here(campaign)
    return offered.gifts(campaign) + (mazes.treasure_left(campaign, room) if room else [])


def _loot(phrase: Phrase, context: Context, _: Args) -> str:
    left = _treasure(context.campaign)
    where = f"left in {_current(context).name}" if context.campaign.room or not left else "on offer"
    typed = phrase.text if exactly(phrase.text, left) else phrase.without(("the",)).text
    one = pick_named(typed, left, what=f"treasure {where}")
    if Gear(typed).count not in (None, one.count):
        raise Malformed(f"{one.name} is one piece. Loot it whole, then pass some on.")
    return one.name


def _loot_left(context: Context, _: Args) -> list[str]:
    return [one.name for one in _treasure(context.campaign)]


def _quest_names(context: Context, _: Args) -> list[str]:
    return [maze.name for maze in plan_of(context.campaign).mazes]


def _quest(phrase: Phrase, context: Context, _: Args) -> str:
    """One that is there already keeps its spelling."""
    name: str = new_things.PLACE.read(phrase, context, {})
    return next((room.quest for room in context.campaign.encounters if fold(room.quest) == fold(name)), name)


def _prose(phrase: Phrase, context: Context, _: Args) -> str:
    """Among options, only quotes, a full stop or the end of the line can show where it ends."""
    is_a_sentence = phrase.raw.endswith(SENTENCE_ENDS)
    has_an_end = (is_a_sentence or not phrase.following) and not phrase.words[0].quoted
    if not (phrase.quoted or (has_an_end and not _holds_an_option(phrase, context, is_a_sentence=is_a_sentence))):
        raise Malformed(f'It is not clear where "{brief(phrase.raw)}" ends. Put the text in double quotes.')
    return values.text(phrase.raw)


def _holds_an_option(prose: Phrase, context: Context, *, is_a_sentence: bool) -> bool:
    """An option word is prose only in the middle of a sentence."""
    for before, word, after in zip(prose.words, prose.words[1:], [*prose.words[2:], None], strict=False):
        is_an_option = word.text in context.option_words and word.text not in FILLERS
        has_a_value = after and (after.is_titled or after.quoted or numbers.is_numeric(after))
        if is_an_option and (has_a_value or before.text.endswith(SENTENCE_ENDS) or not (is_a_sentence or after)):
            return True
        if numbers.is_numeric(word) and ("d" in word.bare.rstrip("nrd") or before.text in _RESULT.keywords):
            return True
    return False


def _result(phrase: Phrase, context: Context, _: Args) -> Result | None:
    if phrase.bare == "none" or not phrase.text:
        return None
    rest, monsters = _monsters_apart(phrase, context)
    result = Result(**effects.with_its_condition(only_reading(_RESULT, rest, context).args | monsters))
    following = phrase.following.bare  # the challenge has options of these names too
    if (following == "rona" and result.condition and result.condition.rona is None) or (
        following == "trait" and result.gives
    ):
        raise Malformed(f"That {following} is a part of the outcome.")
    return result


def _monsters_apart(phrase: Phrase, context: Context) -> tuple[Phrase, Args]:
    """A condition has a pr and may be secret. So may monsters, and after them those words are theirs."""
    words = [word.bare for word in phrase.words]
    start = words.index("monsters") if words.count("monsters") == 1 else len(words)
    others = _RESULT.keywords.keys() - _SHARED_WORDS
    end = next((at for at in range(start + 1, len(words)) if words[at] in others), len(words))
    if _SHARED_WORDS.intersection(words[start:end]):
        with suppress(Refusal):
            monsters = lists.SQUADS.read(phrase[start + 1 : end], context, {})
            return Phrase(phrase.line, phrase.words[:start] + phrase.words[end:]), {"monsters": monsters}
    return phrase, {}


def spell_result(result: Result | None) -> str:
    if result is None:
        return ""
    words = [in_quotes(result.text)] * bool(result.text) + lists.spell_options(result, Result(), _PLAIN_RESULT)
    words += ["monsters", lists.spell_squads(result.monsters)] * bool(result.monsters)
    return " ".join(words + ["gives", lists.spell_treasure(result.gives)] * bool(result.gives))


ROOM = Slot(
    "ROOM",
    lambda phrase, context, _: _any_room(phrase, context).name,
    lambda context, _: [room.name for room in rooms_in_play(context.campaign)],
    sorts=("room",),
)
DESTINATION = replace(ROOM, read=_destination, choices=_destinations, units=("into", "back"))
CHALLENGE_HERE = Slot("CHALLENGE", _challenge_here, _challenges_here, sorts=("challenge",))
NEEDED = Slot("NAME", _needed, challenge_names, sorts=("challenge",), read_last=True)
LOOT = Slot("NAME", _loot, _loot_left, sorts=("treasure",))
MAZE = Slot(
    "QUEST",
    lambda phrase, context, _: rooms.find_maze(context.campaign, phrase.text).name,
    _quest_names,
    sorts=("quest",),
)
QUEST = replace(new_things.PLACE, read=_quest, choices=_quest_names, sorts=("quest",))
PROSE = Slot("TEXT", _prose, is_prose=True, reach="keyword")

_EXIT = Grammar(
    "each exit",
    (
        Param("to", replace(ROOM, read=_far_end, sorts=(), most_words=naming.MOST_WORDS)),
        Param("needs", replace(NEEDED, read=_lock, sorts=(), most_words=naming.MOST_WORDS), "needs"),
        Param("secret", keyword="secret", also=("hidden",), in_names=True),
        Param("one_way", keyword="one_way", also=("one way", "one-way")),
    ),
)
EXITS = Slot("LIST", _exits, ROOM.choices, reach="rest", entry=_EXIT)

_PLAIN_RESULT = (
    Param("damage", replace(numbers.DICE, starts=numbers.is_numeric), "damage"),
    Param("mazes", numbers.LONE_RONA, "mazes"),
    *effects.LASTING,
    Param("takes", naming.slot("item"), "takes"),
    Param("roll_on", tables.TABLE, "roll_on"),
)
_RESULT = Grammar(
    "an outcome",
    (
        Param("text", PROSE, optional=True),
        *_PLAIN_RESULT,
        Param("monsters", lists.SQUADS_AHEAD, "monsters"),
        Param("gives", replace(gear.TREASURE, reach="rest"), "gives"),  # last, since its own options are much the same
    ),
    places_first=True,
)
RESULT = Slot("OUTCOME", _result, is_prose=True, reach="keyword", entry=_RESULT)
