"""Sorting an evening's entries into its chapters, and leaving out preparation and slips."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from itertools import chain, takewhile
from typing import Self

from engine.history.logged import verb_of
from engine.model import events as ev
from engine.recap.evening import Chapter, Evening, FightStory, Moment, unnumbered
from engine.recap.moments import moments_in
from engine.recap.tally import lost

# Until the first of these, the evening is still being prepared.
_PLAY = (
    ev.Entered, ev.FightBegan, ev.TurnBegan, ev.Roll, ev.Tried, ev.Shared, ev.Damaged, ev.Died, ev.Maimed, ev.Cast,
    ev.Rested, ev.Awarded, ev.RowRolled,
)  # fmt: skip
_DEEDS = (ev.Roll, ev.Damaged, ev.Died, ev.Maimed, ev.Cast)
_DEALS = ("buy", "sell")
_PARTINGS = ("fled", "surrendered", "allied", "turned")
_FOR_SEVERAL = ("arrival", "departure", "death", "down", "hurt", "condition", "experience", "level", *_PARTINGS)
_EDITS = ("set", "form")


def without_preparation(entries: list[ev.Entry]) -> list[ev.Entry]:
    """Until play begins, a change to a sheet is preparation whatever follows from it."""
    first = next((at for at, one in enumerate(entries) if _is_play(one)), len(entries))
    return [one for at, one in enumerate(entries) if at >= first or verb_of(one) not in _EDITS]


def _is_play(entry: ev.Entry) -> bool:
    verb = verb_of(entry)
    is_a_deed = verb not in _EDITS and any(isinstance(event, _PLAY) for event in entry.events)
    return bool(entry.round) or verb == "loot" or is_a_deed


def gathered(before: list[ev.Entry], entries: list[ev.Entry]) -> Evening:
    """What came `before` the evening is read only for the room that it begins in, and the monsters there."""
    gatherer = _Gatherer().read(before).carried_over().read(entries)
    gatherer.end_fight()
    chapters = [one for one in gatherer.chapters if one.parts or (one.room and one.stay == "first")]
    return Evening(chapters, gatherer.began or gatherer.first_told)


class _Gatherer:
    def __init__(self, room: str = "", monsters: Iterable[ev.Who] = (), at_peace: Iterable[str] = ()) -> None:
        self._present = {who.name: who for who in monsters}  # in sight, until a fight takes them over
        self.chapters = [Chapter(room, "still", monsters=set(self._present))]
        self._at_peace = set(at_peace)  # allies and the surrendered, who are no foes of any fight
        self.began: datetime | None = None
        self.first_told: datetime | None = None
        self._fight: FightStory | None = None
        self._command = 0
        self._is_new = False  # whoever last joined, as against a hero back from the bench
        self._party: set[str] = set()  # those who have played, and still can
        self._newcomers: set[str] = set()  # heroes who are still being made, with no play since
        self._fresh: list[Moment] = []  # with no play since, so that taking one back shows it for a slip

    def read(self, entries: list[ev.Entry]) -> Self:
        for entry in entries:
            if entry.events and entry.back_to is None:  # a restore was given in a round that is gone
                self._read(entry)
            if verb_of(entry) == "end":
                self._present = {}
        return self

    def carried_over(self) -> "_Gatherer":
        return _Gatherer(self._chapter.room, self._standing, self._at_peace)

    def _read(self, entry: ev.Entry) -> None:
        verb = verb_of(entry)
        self._command += 1
        if entry.round and not self._fight:
            self._begin_fight(FightStory(continued=True, round=entry.round))
        elif self._fight and not entry.round:  # as when the file was changed by hand
            self.end_fight(over=True)
        if _is_play(entry):
            self.began = self.began or entry.time
        if verb == "loot":
            self._newcomers = set()
        for event, moment in moments_in(entry):
            self._follow(event, verb)
            if moment and self._is_worth_telling(moment, verb):
                self.first_told = self.first_told or entry.time
                self._tell(moment)

    def end_fight(self, *, over: bool = False) -> None:
        if fight := self._fight:
            fight.over, self._fight, self._fresh = over, None, []
            if over and not (fight.eventful or fight.moments):
                self._chapter.parts.remove(fight)
                if not self._chapter.room:
                    self.chapters.pop()
            elif over and not self._chapter.room:
                self.chapters.append(Chapter())

    @property
    def _chapter(self) -> Chapter:
        return self.chapters[-1]

    @property
    def _standing(self) -> list[ev.Who]:
        return self._fight.standing if self._fight else list(self._present.values())

    def _begin_fight(self, fight: FightStory) -> None:
        if not self._chapter.room:
            self.chapters.append(Chapter(monsters=set(self._present)))
        for met in [one for one in self._chapter.parts if isinstance(one, Moment) and one.kind == "arrival"]:
            if all(who.name in self._present for who in met.who):  # the fight names them
                self._chapter.parts.remove(met)
        self._fight, fight.foes, self._present = fight, self._present, {}
        self._chapter.parts.append(fight)

    def _follow(self, event: ev.Event, verb: str) -> None:
        """Keep up with where the party is, and with whom."""
        if isinstance(event, _PLAY):
            self._fresh, self._newcomers = [], set()
            for who in (getattr(event, role, None) for role in ("who", "target", "by")):
                if who and not (who.hidden and isinstance(event, ev.TurnBegan)):
                    self._meet(who)
        match event:
            case ev.Entered():
                again = any(one.room == event.name for one in self.chapters)
                if self._chapter.room:  # they stay behind there
                    self._present = {}
                self.chapters.append(Chapter(event.name, "again" if again else "first", monsters=set(self._present)))
            case ev.Left():
                self._present = {}
                self.chapters.append(Chapter(stay="outside"))
            case ev.FightBegan():
                self._begin_fight(FightStory(event.name))
            case ev.FightEnded():
                self.end_fight(over=True)
            case ev.Status():
                self._follow_status(event, verb)
            case ev.Died():
                self._party.discard(event.who.name)
                self._lose(event.who.name, "dead")
            case ev.GearChanged(change="lost") if verb == "take":
                self._take_back("treasure", event.who, event.name)
            case ev.ConditionEnded() if verb == "clear":
                self._take_back("condition", event.who, event.name)
        if fight := self._fight:
            fight.eventful |= isinstance(event, _DEEDS)
            if isinstance(event, ev.RoundBegan):
                fight.round = event.round
            elif isinstance(event, ev.Damaged) and event.who.side == "party":
                fight.taken += Counter({event.who.name: lost(event)})

    def _follow_status(self, event: ev.Status, verb: str) -> None:
        who, monsters = event.who, self._fight.foes if self._fight else self._present
        match event.change:
            case "arrived" | "revealed" if not who.hidden:
                self._at_peace -= {who.name} if event.change == "arrived" else set()
                self._meet(who)
            case "allied" | "surrendered" if who.side != "party":
                self._at_peace.add(who.name)
                if event.change == "allied" and self._fight and not self._fight.eventful:
                    monsters.pop(who.name, None)
                self._lose(who.name, event.change)
            case "fled":
                self._lose(who.name, "fled")
            case "left" if self._take_back("arrival", who) or (self._fight and not self._fight.eventful):
                monsters.pop(who.name, None)
                self._chapter.monsters.discard(who.name)
            case "left":
                self._lose(who.name, "left")
            case "benched" | "forgotten":
                self._party.discard(who.name)
                if who.name in self._newcomers:
                    self._take_back("joined", who)
            case "revived" | "turned":
                self._at_peace -= {who.name} if event.change == "turned" else set()
                self._meet(who)
                if self._fight:
                    self._fight.fates.pop(who.name, None)
            case "joined":
                self._meet(who)
                self._follow_joining(event, verb)

    def _follow_joining(self, event: ev.Status, verb: str) -> None:
        name = event.who.name
        if verb != "join":
            self._newcomers.add(name)
            self._is_new = True
            return
        # An older log does not say which monster it was.
        namesakes = (one.name for one in self._standing if unnumbered(one.name) == unnumbered(name))
        was = event.was or next(namesakes, name)
        self._is_new = was != name or was in (one.name for one in self._standing)
        self._lose(was, "joined")

    def _meet(self, who: ev.Who) -> None:
        if who.side != "party":
            if who.name not in self._at_peace:
                (self._fight.foes if self._fight else self._present).setdefault(who.name, who)
            self._chapter.monsters.add(who.name)
        else:
            self._party.add(who.name)

    def _lose(self, monster: str, fate: str) -> None:
        self._present.pop(monster, None)
        if self._fight and monster in self._fight.foes:
            self._fight.fates.setdefault(monster, fate)

    def _take_back(self, kind: str, who: ev.Who, what: str = "") -> bool:
        for moment in self._fresh:
            if moment.kind == kind and who in moment.who and what in (moment.details or [moment.what]):
                if kind == "treasure":
                    moment.details.remove(what)
                else:
                    moment.who.remove(who)
                    moment.everyone = False
                if not (moment.details if kind == "treasure" else moment.who):
                    self._fresh.remove(moment)
                    self._told.remove(moment)
                return True
        return False

    def _is_worth_telling(self, moment: Moment, verb: str) -> bool:
        fight = self._fight
        if moment.kind == "joined":
            return self._is_new and bool(self.began or verb == "join")
        if any(who.name in self._newcomers for who in moment.who):
            return False
        match moment.kind:
            case "note":
                return True
            case "level" | "buy" | "sell" | "split":  # an evening may open with them, unless heroes are being made
                return bool(self.began or not self._newcomers)
            case "arrival":
                return verb != "start" if fight else verb in ("go", "flee", "try", "reveal") and bool(self.began)
            case "departure":
                return bool(fight and fight.fates.get(moment.who[0].name) == "left")
            case "hurt":  # a fight sums its wounds up
                return not fight
            case "spell" if fight:  # once a fight is enough
                cast = (one for one in fight.moments if one.kind == "spell")
                return not any((one.who, one.what) == (moment.who, moment.what) for one in cast)
            case "shared" if verb in ("go", "flee"):
                self._chapter.read_aloud = moment.what * (self._chapter.stay == "first")
                return False
            case "shared" if verb == "read":
                return False
            case "shared" if verb == "try":
                return not any(one.what == moment.what for one in self._chapter.moments if one.kind == "shared")
        return bool(self.began)

    @property
    def _told(self) -> list[Moment] | list[Moment | FightStory]:
        return self._fight.moments if self._fight else self._chapter.parts

    def _tell(self, moment: Moment) -> None:
        """It joins the last one, or any of the same command, that differs only in who or in what was found."""
        moment.round, moment.command = self._fight.round if self._fight else 0, self._command
        latest = reversed(self._told)
        same_command = takewhile(lambda one: isinstance(one, Moment) and one.command == self._command, latest)
        for earlier in chain(self._told[-1:], same_command):
            if isinstance(earlier, Moment) and _can_join(moment, earlier):
                earlier.who += moment.who * (moment.kind not in ("treasure", *_DEALS))
                earlier.amount += moment.amount * (moment.kind in _DEALS)
                earlier.details += moment.details
                moment = earlier
                break
        else:
            self._told.append(moment)
        moment.everyone = len(moment.who) > 2 and self._party == {one.name for one in moment.who}
        if moment not in self._fresh:
            self._fresh.append(moment)


def _can_join(moment: Moment, earlier: Moment) -> bool:
    if moment.kind in _DEALS:
        return (moment.kind, moment.who) == (earlier.kind, earlier.who)
    if _terms(moment) != _terms(earlier):
        return False
    if moment.kind in _FOR_SEVERAL:
        return moment.who[0] not in earlier.who and moment.who[0].side == earlier.who[0].side
    return moment.kind == "treasure" and moment.who == earlier.who


def _terms(moment: Moment) -> tuple[object, ...]:
    return moment.kind, moment.by, moment.what, moment.using, moment.amount, moment.critical, moment.round
