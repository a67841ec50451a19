"""A whole quest for this party, drafted from the tables. Nothing here plays a fight."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple, TypeVar

from engine.common.errors import Illegal
from engine.common.text import fold, in_quotes, listed, singulars
from engine.model.state import Campaign, Challenge, Encounter, Exit, Gear, Kind, Squad
from engine.quests import parts, shapes
from engine.quests.dealing import Dealer
from engine.quests.floor_plan import floor_plan
from engine.quests.monsters import Muster
from engine.quests.parts import Hall, Part, Plot, RoomPart, Theme, Trial
from engine.quests.party import Party
from engine.quests.trials import Setter
from engine.rules.mazes import plan_of

P = TypeVar("P", bound=Part)

FEWEST_ROOMS, MOST_ROOMS, USUAL_ROOMS = 5, 60, 8

_ROOMS_A_TRAP, _ROOMS_A_VAULT, _MOST_CHALLENGES = 8, 12, 16
_FIGHT_XP, _CHALLENGE_XP, _BOSS_XP = 20, 10, 240  # for each level of the party


class Draft(NamedTuple):
    rooms: tuple[Encounter, ...]  # the entrance first, and the boss's last
    kinds: tuple[Kind, ...]  # new bestiary entries that the rooms use, the boss's among them


def draft(campaign: Campaign, name: str, rooms: int, seed: int) -> Draft:
    """The same for the same campaign, name and seed. With no name, it takes its plot's title."""
    party = Party(campaign)
    if taken := next((maze for maze in plan_of(campaign).mazes if fold(maze.name) == fold(name)), None):
        raise Illegal(f"There is a quest called {taken.name} already. Choose another name.")
    if not FEWEST_ROOMS <= rooms <= MOST_ROOMS:
        raise Illegal(f"A generated quest has {FEWEST_ROOMS} to {MOST_ROOMS} rooms, not {rooms:,}.")
    dealer = Dealer(campaign, Random(f"{seed} {fold(name) or len(campaign.encounters)}"))
    theme, plot = _story_for(name, dealer)
    title = name if fold(name) else dealer.name("quest", plot.title)
    return _Drafter(campaign, party, theme, plot, dealer, rooms).draft(title)


def _story_for(name: str, dealer: Dealer) -> tuple[Theme, Plot]:
    """A theme that the name suggests, or else one that the campaign has seen least, and not lately."""
    words = {form for word in re.findall(r"\w+", fold(name)) for form in singulars(word)}
    shuffled = dealer.chance.sample(parts.themes(), len(parts.themes()))
    shuffled.sort(key=lambda one: (any(map(dealer.is_recent, one.plots)), sum(map(dealer.earlier_uses, one.plots))))
    theme = max(shuffled, key=lambda one: len(words.intersection(one.words)))
    return theme, dealer.deal(theme.plots)


@dataclass
class _Room:
    name: str
    read_aloud: list[str]
    notes: list[str]
    signs: list[str] = field(default_factory=list)  # of monsters: read last, since nobody listens after that
    monsters: list[Squad] = field(default_factory=list)
    challenges: list[Challenge] = field(default_factory=list)
    treasure: list[Gear] = field(default_factory=list)
    exits: list[Exit] = field(default_factory=list)
    xp: int = 0

    def encounter(self, quest: str, *, boss: bool) -> Encounter:
        return Encounter(
            name=self.name,
            quest=quest,
            read_aloud=" ".join(self.read_aloud + self.signs),
            notes="\n".join(filter(None, self.notes)),
            monsters=tuple(self.monsters),
            challenges=tuple(self.challenges),
            treasure=tuple(self.treasure),
            exits=tuple(self.exits),
            boss=boss,
            xp=self.xp,
        )


class _Drafter:
    def __init__(self, campaign: Campaign, party: Party, theme: Theme, plot: Plot, dealer: Dealer, size: int) -> None:
        self.party, self.theme, self.dealer, self.chance, self.size = party, theme, dealer, dealer.chance, size
        self.plan = floor_plan(size, self.chance)
        self.muster = Muster(campaign, theme, party, dealer)
        self.setter = Setter(party, self.muster, dealer)
        self.plot, self.boss, self.bane = plot, self.muster.boss(plot), party.gear(plot.bane)
        self.opening = dealer.shape(shapes.OPENINGS, shapes.opening_of)
        self.hiding = dealer.shape(shapes.HIDINGS, shapes.hiding_of)
        self.bane_in: _Room | None = None
        self.rooms: dict[int, _Room] = {}
        self.uncalled = party.traits(self.chance)
        self.touches = self.chance.sample(theme.touches, len(theme.touches))
        self.trinkets = self.chance.sample(theme.trinkets, len(theme.trinkets))

    def draft(self, quest: str) -> Draft:
        entrance, lair = self._open(0, self.dealer.deal(self.theme.entrances)), self._open(self.size - 1, self.plot)
        entrance.notes.insert(0, self.plot.hook.format(boss=self.boss.name))
        vaults = self._choose_vaults()
        halls = [at for at in range(1, self.size - 1) if at not in vaults]
        self._fill_halls(halls)
        self._fill_entrance(entrance)
        for near, far in self.plan.passages:
            if far in vaults:
                self._add_vault(far, self.rooms[near])
            else:
                self.rooms[near].exits.append(Exit(self.rooms[far].name))
        self._call_on_the_overlooked([self.rooms[at] for at in halls])
        self._add_secret_way(lair)
        self._add_weakness(lair)
        self._fill_lair(lair)
        rooms = (room.encounter(quest, boss=room is lair) for _, room in sorted(self.rooms.items()))
        return Draft(tuple(rooms), tuple(self.muster.new_kinds.values()))

    def _open(self, at: int, place: RoomPart) -> _Room:
        notes = place.notes.format(boss=self.boss.name)
        self.rooms[at] = _Room(self.dealer.name("room", place.name), [place.read_aloud], [notes])
        return self.rooms[at]

    def _deal(self, own: Sequence[P], common: Sequence[P]) -> P:
        """The theme's own, unless they were all met lately or far more often."""
        return self.dealer.deal([*own, *common], lambda one: 1.5 * (one not in own))

    def _open_hall(self, at: int, choices: list[Hall] | None = None) -> tuple[_Room, Hall]:
        """The theme's own halls, for as long as they last."""
        own = choices or self.dealer.fresh(self.theme.halls)
        hall = self.dealer.deal(own or parts.common().halls)
        room = self._open(at, hall)
        if not own and self.touches and self.chance.random() < 0.4:
            room.read_aloud.append(self.touches.pop())
        return room, hall

    def _choose_vaults(self) -> list[int]:
        """Dead ends behind a door, and never two behind one room."""
        ends = list({near: far for near, far in self.plan.passages if far in self.plan.dead_ends}.values())
        return self.chance.sample(ends, min(len(ends), len(self.theme.vaults), 1 + self.size // _ROOMS_A_VAULT))

    def _fill_halls(self, halls: list[int]) -> None:
        traps = max(1, self.size // _ROOMS_A_TRAP) - (self.opening == "trap")
        fights = round((self.size - 1) / 3) - (self.opening == "fight")
        challenges = min(_MOST_CHALLENGES, len(halls) - traps - fights)
        # A fight can be had in any hall, so those that need a certain one choose first.
        jobs = [self._add_trap] * traps + [self._add_challenge] * challenges + [self._add_fight] * fights
        # Even the shortest way has a fight on it, so the verdict on that way is not on the boss alone.
        on_the_way = self.chance.choice(self.plan.short_way)
        order = sorted(
            self.chance.sample(halls, len(halls)), key=lambda at: at == on_the_way and self.opening != "fight"
        )
        for at, job in zip(order, [self._open_hall] * (len(halls) - len(jobs)) + jobs, strict=True):
            job(at)
            if at in self.plan.dead_ends and not self.rooms[at].treasure:
                self.rooms[at].treasure.append(self._small_treasure())

    def _fill_entrance(self, entrance: _Room) -> None:
        match self.opening:
            case "gift":
                gear = self.dealer.deal(parts.common().gifts)
                entrance.read_aloud.append(gear.text)
                entrance.treasure.append(self.party.found(gear))
            case "challenge":
                trait = next(iter(self.uncalled), "")
                self._reward(entrance, self._portable(trait), trait)
            case "trap":
                trial = self.dealer.deal(parts.common().traps)
                self._set(entrance, trial, self.setter.trap(trial))
            case "fight":
                self._garrison(entrance)

    def _add_trap(self, at: int) -> None:
        room, hall = self._open_hall(at, [one for one in self.dealer.fresh(self.theme.halls) if one.trap])
        trial = hall.trap or self.dealer.deal(parts.common().traps)
        self._set(room, trial, self.setter.trap(trial))

    def _add_challenge(self, at: int) -> None:
        """For the next trait that has not been called on, in a hall that was made for it if there is one."""
        trait = self.uncalled[0] if self.uncalled else ""
        halls = [one for one in self.dealer.fresh(self.theme.halls) if one.challenge]
        made_for_it = [one for one in halls if one.challenge and fold(trait) in ("", fold(one.challenge.trait))]
        is_new = not trait or any(not self.dealer.earlier_uses(one) for one in made_for_it)
        room, hall = self._open_hall(at, made_for_it if is_new else None)
        self._reward(room, hall.challenge if hall.challenge and hall in made_for_it else self._portable(trait), trait)

    def _portable(self, trait: str) -> Trial:
        """One written for this trait, or else for any. With no trait, one of all that name their own."""
        left = self.dealer.fresh(parts.common().challenges) or parts.common().challenges
        written = [one for one in left if one.trait and fold(trait) in ("", fold(one.trait))]
        return self.dealer.deal(written or [one for one in left if not one.trait] or left)

    def _reward(self, room: _Room, trial: Trial, trait: str) -> None:
        holds_the_bane = self._hides_bane("won", room)
        self._set(room, trial, self.setter.challenge(trial, trait, (self.bane,) * holds_the_bane))
        room.notes.append(f"Whoever succeeds ({trial.name}) also comes upon the {self.bane.name}." * holds_the_bane)
        self.uncalled = [one for one in self.uncalled if one != trait]
        room.xp += _CHALLENGE_XP * self.party.level

    def _set(self, room: _Room, trial: Trial, challenge: Challenge) -> None:
        room.read_aloud.append(trial.sight)
        room.notes.append(self.setter.notes(trial, challenge.trait))
        room.challenges.append(challenge)

    def _call_on_the_overlooked(self, halls: list[_Room]) -> None:
        """One more challenge, if a hero has had none, or the maze has no other."""
        called = [one.trait for room in self.rooms.values() for one in room.challenges if not one.trap]
        served = {hero for trait in called for hero in self.party.holders(trait)}
        wanted = [trait for trait in self.uncalled if not served.issuperset(self.party.holders(trait))]
        if wanted or not any(one.critical for room in self.rooms.values() for one in room.challenges):
            trait = next(iter(wanted or self.uncalled), "")
            self._reward(min(halls, key=lambda room: len(room.challenges)), self._portable(trait), trait)

    def _add_fight(self, at: int) -> None:
        self._garrison(self._open_hall(at)[0])

    def _garrison(self, room: _Room) -> None:
        for band in self.muster.fight():
            room.monsters.append(band.squad)
            room.signs.append(band.sign)
            room.notes.append(band.ploy)
        room.xp = _FIGHT_XP * self.party.level
        if self._hides_bane("guarded", room):
            room.treasure.append(self.bane)
            room.notes.append(f"The {self.bane.name} lies here, guarded on the orders of {self.boss.name}.")
        elif self.chance.random() < 0.6:
            room.treasure.append(self._small_treasure())

    def _small_treasure(self) -> Gear:
        is_trinket = self.trinkets and self.chance.random() < 0.7
        return self.party.gear(self.trinkets.pop()) if is_trinket else self.party.gold(self.chance)

    def _add_vault(self, at: int, outside: _Room) -> None:
        vault = self._deal(self.theme.vaults, parts.common().vaults)
        room = self._open(at, vault)
        room.treasure.append(self.party.gold(self.chance, worth=3))
        if self._hides_bane("vault", room):
            room.treasure.append(self.bane)
            room.notes.append(f"The {self.bane.name} is here, and {self.boss.name} has good reason to fear it.")
        else:
            hoard = self.dealer.deal(parts.common().hoards)
            room.treasure.append(self.party.found(hoard))
            room.notes.append(hoard.text)
        self._set(outside, vault.door, self.setter.door(vault.door))
        outside.exits.append(Exit(room.name, needs=vault.door.name))

    def _add_secret_way(self, lair: _Room) -> None:
        secret, room = self._deal(self.theme.secrets, parts.common().secrets), self.rooms[self.plan.secret]
        self._set(room, secret, self.setter.door(secret))
        room.exits.append(Exit(lair.name, needs=secret.name, secret=True))
        room.notes.append(f"A secret way to the {lair.name} starts here ({secret.name}).")
        lair.notes.append(f"Heroes who come by the secret way from the {room.name} have surprise.")
        clue = f"{secret.clue.format(room=room.name)} Heroes who act on it there need no roll"
        self._barest(range(self.plan.secret)).notes.append(f"A clue: {clue} (go {in_quotes(lair.name)} anyway).")

    def _hides_bane(self, hiding: str, room: _Room) -> bool:
        """It lies in the first place of the sort that was chosen for it."""
        if self.hiding != hiding or self.bane_in:
            return False
        self.bane_in = room
        return True

    def _add_weakness(self, lair: _Room) -> None:
        self._barest(range(1, self.size - 1)).notes.append(f"A clue: {self.plot.clue.format(boss=self.boss.name)}")
        means = "no weapon was left here for it. Let the players think of something."
        if self.bane_in:
            means = f"the {self.bane.name} in the {self.bane_in.name} finds it."
        lair.notes.append(f"{self.boss.name} has one weakness ({listed(self.boss.weak_to)}), and {means}")

    def _barest(self, among: range) -> _Room:
        """The room with the least for the Maze Controller to tell. A dead end may never be seen."""
        on_the_way = (self.rooms[at] for at in among if at not in self.plan.dead_ends)
        return min(on_the_way, key=lambda room: sum(map(len, room.notes)))

    def _fill_lair(self, lair: _Room) -> None:
        lair.monsters.append(Squad(self.boss.name))
        if len(self.party.heroes) > 1:
            lair.monsters.append(self.muster.guards())
        prize = self.party.gear(self.plot.prize)
        prize = prize.called(self.dealer.name("gear", prize.name))
        lair.treasure += [prize, self.party.gold(self.chance, worth=10 + self.size)]
        lair.xp = max(_BOSS_XP * self.party.level, 3 * sum(room.xp for room in self.rooms.values()))
