"""An evening's chapters as Markdown, room by room and fight by fight."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from engine.common.text import counted
from engine.recap.evening import Chapter, Evening, FightStory, Moment
from engine.recap.markdown import bullets, escaped
from engine.recap.sentences import Teller, sentence, wounds

_STAYS = {"first": "{}", "again": "Back in {}", "still": "{}, continued"}


def story(evening: Evening, is_a_kind: Callable[[str], bool]) -> Iterator[str]:
    for at, chapter in enumerate(evening.chapters):
        teller = Teller(chapter, is_a_kind)
        yield f"### {escaped(_title(evening.chapters, at))}"
        if chapter.read_aloud:
            yield "\n>\n".join(f"> {escaped(one)}" for one in chapter.read_aloud.splitlines() if one.strip())
        for is_fight, parts in groupby(chapter.parts, key=lambda part: isinstance(part, FightStory)):
            run = list(parts)
            if not is_fight:
                yield bullets(_between_fights([one for one in run if isinstance(one, Moment)], teller))
            for fight in (one for one in run if isinstance(one, FightStory)):
                yield from _fight(fight, chapter, teller)


def _title(chapters: list[Chapter], at: int) -> str:
    chapter = chapters[at]
    if chapter.room:
        return _STAYS[chapter.stay].format(chapter.room)
    if chapter.stay == "outside":
        return "Out of the maze"
    if chapter.fights:
        return _fight_title(chapter.fights[0], "")
    return "After the fight" if at else "To begin with" if len(chapters) > 1 else "What happened"


def _fight_title(fight: FightStory, room: str) -> str:
    if fight.continued:
        return "A fight, continued"
    return "A fight" if fight.name in ("", room) else f"Fight: {fight.name}"


def _between_fights(moments: list[Moment], teller: Teller) -> list[str]:
    """What one command brought shares a bullet."""
    commands = groupby(moments, key=lambda moment: moment.command)
    return _without_repeats(" ".join(map(teller.tell, run)) for _, run in commands)


def _fight(fight: FightStory, chapter: Chapter, teller: Teller) -> Iterator[str]:
    if chapter.room:
        yield f"#### {escaped(_fight_title(fight, chapter.room))}"
    later = {who.name for moment in fight.moments if moment.kind == "arrival" for who in moment.who}
    if foes := [who for name, who in fight.foes.items() if name not in later]:
        yield escaped(sentence(f"The party fights {teller.names(foes, new=not fight.continued)}"))
    rounds = []
    for number, run in groupby(fight.moments, key=lambda moment: moment.round):
        moments = list(run)
        told = _without_repeats(teller.tell(one) for one in moments if one.kind != "note")
        rounds += [f"- **Round {number}.** {escaped(' '.join(told))}"] * bool(told)
        rounds += [bullets([teller.tell(one)]) for one in moments if one.kind == "note"]
    yield from filter(None, ["\n".join(rounds), escaped(" ".join(_outcome(fight, teller)))])


def _outcome(fight: FightStory, teller: Teller) -> Iterator[str]:
    if fight.won:
        yield f"The party wins in {f'round {fight.round}' if fight.continued else counted(fight.round, 'round')}."
    elif not fight.over:
        yield f"The fight is not over: it stands in round {fight.round}."
    else:
        left = f", with {teller.names(fight.standing)} still standing" * bool(fight.standing)
        yield f"The fight ends in round {fight.round}{left}."
    if fight.taken:
        yield sentence(wounds(fight.taken.most_common()))


def _without_repeats(sentences: Iterable[str]) -> list[str]:
    told: list[str] = []
    for text, run in groupby(sentences):
        times = len(list(run))
        if times > 1 and text.endswith(".") and not text.startswith("Note: "):
            told.append(f"{text[:-1]} ({'twice' if times == 2 else f'{times} times'}).")
        else:
            told += [text] * times
    return told
