"""What a recap leads with: the evening in a sentence, and what mattered most."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from engine.common.text import counted, fold
from engine.model.state import Gear
from engine.players.party import pooled
from engine.recap.evening import Chapter, Evening, FightStory, Moment, unnumbered
from engine.recap.markdown import escaped
from engine.recap.sentences import Teller, all_of, sentence
from engine.recap.tally import Figures, lost

_MOST_OF_A_KIND = 4  # sentences about monsters


def highlights(evening: Evening, tally: Figures, is_a_kind: Callable[[str], bool], bosses: set[str]) -> list[str]:
    tellers = {chapter: Teller(chapter, is_a_kind) for chapter in evening.chapters}
    moments = [(moment, chapter) for chapter in evening.chapters for moment in chapter.moments]

    def told(kind: str, side: str, what: str = "") -> list[str]:
        found = [
            tellers[chapter].tell(moment, chapter.place) + _revival(moment, moments)
            for moment, chapter in moments
            if moment.kind == kind and moment.who[0].side == side and what in ("", moment.what)
        ]
        more = len(found) - _MOST_OF_A_KIND
        return found if side == "party" or more < 2 else [*found[:_MOST_OF_A_KIND], f"There are {more} more."]

    every = [moment for moment, _ in moments]
    lairs = [one for one in evening.chapters if fold(one.place) in bosses and one.fights]
    rows = {
        "Deaths": told("death", "party"),
        "The boss": [_outcome(one.fights[-1], one, tellers[one]) for one in lairs],
        "Maimings": told("maim", "party") + told("maim", "monsters"),
        "Close calls": told("down", "party"),
        "Friendly fire": told("friendly fire", "party"),
        "Slaughters": told("death", "monsters", "slaughter"),
        "Criticals": _criticals(tally),
        "Hardest fight": _hardest_fight(tellers, but=bosses),
        "Hardest blow": _hardest(tally, tellers),
        "Joining the party": _list(dict.fromkeys(one.who[0].name for one in every if one.kind == "joined")),
        "Treasure": _list(_treasure(every)),
        "Levels": _levels(every),
        "Experience": _experience(every),
    }
    listed = "\n".join(f"- **{title}:** {escaped(' '.join(found))}" for title, found in rows.items() if found)
    return [*_opening(evening, tally), *["### Highlights", listed] * bool(listed)]


def _opening(evening: Evening, tally: Figures) -> list[str]:
    rooms = len({chapter.room for chapter in evening.chapters if chapter.stay == "first"} - {""})
    fights = [fight for chapter in evening.chapters for fight in chapter.fights]
    won, slain = sum(fight.won for fight in fights), tally.slain
    deeds = [f"explores {counted(rooms, 'room')}"] * bool(rooms)
    if fights:
        deeds.append(f"{'wins' if won == len(fights) else 'gets into'} {counted(len(fights), 'fight')}")
    deeds += [f"leaves {counted(slain, 'monster')} dead"] * bool(slain)
    return [f"The party {all_of(deed.replace(' 1 ', ' one ') for deed in deeds)}."] * bool(deeds)


def _revival(moment: Moment, moments: list[tuple[Moment, Chapter]]) -> str:
    if moment.kind != "death" or moment.who[0].side != "party":
        return ""
    every = [one for one, _ in moments]
    back = {who for one in every[every.index(moment) :] if one.kind == "revived" for who in one.who}
    return "".join(f" {who.name} is later revived." for who in moment.who if who in back)


def _hardest_fight(tellers: dict[Chapter, Teller], but: set[str]) -> list[str]:
    """By the party's wounds, which the players know. Their recap cannot say who was the boss."""
    fights = [(fight, chapter) for chapter in tellers for fight in chapter.fights]
    if len(fights) < 2:
        return []
    fight, chapter = max(fights, key=lambda pair: pair[0].taken.total())
    return [_outcome(fight, chapter, tellers[chapter])] if fight.taken and fold(chapter.place) not in but else []


def _outcome(fight: FightStory, chapter: Chapter, teller: Teller) -> str:
    foes = (teller.names(fight.foes.values()) or "its foes") + f" in {chapter.place}" * bool(chapter.place)
    cost = f", at a cost of {counted(fight.taken.total(), 'hit point')}" * bool(fight.taken)
    if fight.won:
        return f"The party beats {foes}{cost}."
    return f"The party fights {foes}, and {'does not win' if fight.over else 'it is not over'}."


def _hardest(tally: Figures, tellers: dict[Chapter, Teller]) -> list[str]:
    blow = tally.hardest
    if blow is None or blow.by is None:
        return []
    victims = (teller.names([blow.who]) for chapter, teller in tellers.items() if blow.who.name in chapter.monsters)
    victim = next(victims, unnumbered(blow.who.name))
    return [sentence(f"{blow.by.name} deals {lost(blow)} damage to {victim}")]


def _list(names: Iterable[str]) -> list[str]:
    return [sentence(text)] if (text := all_of(names)) else []


def _treasure(moments: list[Moment]) -> Iterator[str]:
    """With the coins added up."""
    hoard = pooled(Gear(name) for one in moments if one.kind == "treasure" for name in one.details)
    return (name if count == 1 else f"{name} ×{count}" for name, count in Counter(one.name for one in hoard).items())


def _criticals(tally: Figures) -> list[str]:
    groups = _by_value(dict(tally.of_the_party("critical")))
    shares = [f"{count} {'each ' * (len(names) > 1)}by {all_of(names)}" for count, names in groups]
    return [sentence("; ".join(shares))] if shares else []


def _levels(moments: list[Moment]) -> list[str]:
    reached = {who.name: one.amount for one in moments if one.kind == "level" for who in one.who}
    return [
        sentence(f"{all_of(names)} {'reach' if len(names) > 1 else 'reaches'} level {level}")
        for level, names in _by_value(reached)
    ]


def _experience(moments: list[Moment]) -> list[str]:
    earned: Counter[str] = Counter()
    for one in moments:
        earned.update({who.name: one.amount for who in one.who if one.kind == "experience"})
    shares = [f"{amount:,} {'each ' * (len(names) > 1)}for {all_of(names)}" for amount, names in _by_value(earned)]
    return [sentence("; ".join(shares))] if shares else []


def _by_value(figures: dict[str, int]) -> list[tuple[int, list[str]]]:
    """Highest first, each with those who share it."""
    values = sorted(set(figures.values()), reverse=True)
    return [(value, [name for name, own in figures.items() if own == value]) for value in values]
