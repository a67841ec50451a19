"""A whole quest for this party, drafted from the tables. Nothing here plays a fight."""

import re
from dataclasses import dataclass, field
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from engine.common.errors import Illegal
from engine.common.text import fold, in_quotes, listed, singulars
from engine.model.state import Campaign, Challenge, Encounter, Exit, Gear, Kind, Squad
from engine.quests import parts
from engine.quests.dealing import Dealer
from engine.quests.floor_plan import floor_plan
from engine.quests.monsters import GUARDS, Muster
from engine.quests.parts import Hall, RoomPart, Theme, Trial
from engine.quests.party import Party
from engine.quests.trials import Setter
from engine.rules.mazes import plan_of

FEWEST_ROOMS, MOST_ROOMS, USUAL_ROOMS = 5, 60, 8

_ROOMS_A_TRAP, _ROOMS_A_VAULT, _MOST_CHALLENGES = 8, 12, 16
_FIGHT_XP, _CHALLENGE_XP, _BOSS_XP = 30, 10, 200  # for each level of the party


class Draft(NamedTuple):
    rooms: tuple[Encounter, ...]  # the entrance first, and the boss's last
    kinds: tuple[Kind, ...]  # new bestiary entries that the rooms use, the boss's among them


def draft(campaign: Campaign, name: str, rooms: int, seed: int) -> Draft:
    """The same for the same campaign, name and seed. The boss can be reached without a roll."""
    party = Party(campaign)
    if not fold(name):
        raise Illegal("A quest needs a name.")
    if taken := next((maze for maze in plan_of(campaign).mazes if fold(maze.name) == fold(name)), None):
        raise Illegal(f"There is a quest called {taken.name} already. Choose another name.")
    if not FEWEST_ROOMS <= rooms <= MOST_ROOMS:
        raise Illegal(f"A generated quest has {FEWEST_ROOMS} to {MOST_ROOMS} rooms, not {rooms:,}.")
    dealer = Dealer(campaign, Random(f"{seed} {fold(name)}"))
    return _Drafter(campaign, party, _theme_for(name, dealer), dealer, rooms).draft(name)


def _theme_for(name: str, dealer: Dealer) -> Theme:
    """One that the name suggests, or else one that the campaign has seen least."""
    words = {form for word in re.findall(r"\w+", fold(name)) for form in singulars(word)}
    shuffled = dealer.chance.sample(parts.themes(), len(parts.themes()))
    shuffled.sort(key=lambda theme: sum(map(dealer.earlier_uses, theme.plots)))
    return max(shuffled, key=lambda theme: len(words.intersection(theme.words)))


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
    def __init__(self, campaign: Campaign, party: Party, theme: Theme, dealer: Dealer, size: int) -> None:
        self.party, self.theme, self.dealer, self.chance, self.size = party, theme, dealer, dealer.chance, size
        self.plan = floor_plan(size, self.chance)
        self.muster = Muster(campaign, theme, party, dealer)
        self.setter = Setter(party, self.muster, dealer)
        self.plot = dealer.deal(theme.plots)
        self.boss = self.muster.boss(self.plot)
        self.rooms: dict[int, _Room] = {}
        self.uncalled = party.traits(self.chance)
        self.touches = self.chance.sample(theme.touches, len(theme.touches))
        self.trinkets = self.chance.sample(theme.trinkets, len(theme.trinkets))

    def draft(self, quest: str) -> Draft:
        entrance, lair = self._open(0, self.dealer.deal(self.theme.entrances)), self._open(self.size - 1, self.plot)
        entrance.notes.insert(0, self.plot.hook.format(boss=self.boss.name))
        vaults = self._choose_vaults()
        self._fill_halls([at for at in range(1, self.size - 1) if at not in vaults])
        for near, far in self.plan.passages:
            if far in vaults:
                self._add_vault(far, self.rooms[near])
            else:
                self.rooms[near].exits.append(Exit(self.rooms[far].name))
        self._call_on_the_overlooked(entrance)
        self._add_secret_way(lair)
        self._add_weakness([self.rooms[at] for at in vaults], lair)
        self._fill_lair(lair)
        rooms = (room.encounter(quest, boss=room is lair) for _, room in sorted(self.rooms.items()))
        return Draft(tuple(rooms), tuple(self.muster.new_kinds.values()))

    def _open(self, at: int, place: RoomPart) -> _Room:
        notes = place.notes.format(boss=self.boss.name)
        self.rooms[at] = _Room(self.dealer.room_name(place.name), [place.read_aloud], [notes])
        return self.rooms[at]

    def _open_hall(self, at: int, choices: list[Hall] | None = None) -> tuple[_Room, Hall]:
        """The theme's own halls, for as long as they last."""
        own = choices or self.dealer.unused(self.theme.halls)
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
        traps, fights = max(1, self.size // _ROOMS_A_TRAP), round((self.size - 1) / 3)
        challenges = min(_MOST_CHALLENGES, len(halls) - traps - fights)
        # A fight can be had in any hall, so those that need a certain one choose first.
        jobs = [self._add_trap] * traps + [self._add_challenge] * challenges + [self._add_fight] * fights
        for at, job in zip_longest(self.chance.sample(halls, len(halls)), jobs):
            (job or self._open_hall)(at)
            if at in self.plan.dead_ends and not self.rooms[at].treasure:
                self.rooms[at].treasure.append(self._small_treasure())

    def _add_trap(self, at: int) -> None:
        room, hall = self._open_hall(at, [one for one in self.dealer.unused(self.theme.halls) if one.trap])
        trial = hall.trap or self.dealer.deal(parts.common().traps)
        self._set(room, trial, self.setter.trap(trial))

    def _add_challenge(self, at: int) -> None:
        """For the next trait that has not been called on, in a hall that was made for it if there is one."""
        trait = self.uncalled[0] if self.uncalled else ""
        halls = [one for one in self.dealer.unused(self.theme.halls) if one.challenge]
        made_for_it = [one for one in halls if one.challenge and fold(trait) in ("", fold(one.challenge.trait))]
        is_new = not trait or any(not self.dealer.earlier_uses(one) for one in made_for_it)
        room, hall = self._open_hall(at, made_for_it if is_new else None)
        self._reward(room, hall.challenge if hall.challenge and hall in made_for_it else self._portable(trait), trait)

    def _portable(self, trait: str) -> Trial:
        """One written for this trait, or else for any. With no trait, one of all that name their own."""
        left = self.dealer.unused(parts.common().challenges)
        written = [one for one in left if one.trait and fold(trait) in ("", fold(one.trait))]
        return self.dealer.deal(written or [one for one in left if not one.trait] or left)

    def _reward(self, room: _Room, trial: Trial, trait: str) -> None:
        self._set(room, trial, self.setter.challenge(trial, trait))
        self.uncalled = [one for one in self.uncalled if one != trait]
        room.xp += _CHALLENGE_XP * self.party.level

    def _set(self, room: _Room, trial: Trial, challenge: Challenge) -> None:
        room.read_aloud.append(trial.sight)
        room.notes.append(self.setter.notes(trial, challenge.trait))
        room.challenges.append(challenge)

    def _call_on_the_overlooked(self, entrance: _Room) -> None:
        """The entrance has a challenge too, if a hero has had none, or the maze has no other."""
        called = [one.trait for room in self.rooms.values() for one in room.challenges if not one.trap]
        served = {hero for trait in called for hero in self.party.holders(trait)}
        wanted = [trait for trait in self.uncalled if not served.issuperset(self.party.holders(trait))]
        if wanted or not any(room.xp and room.challenges and not room.monsters for room in self.rooms.values()):
            trait = next(iter(wanted or self.uncalled), "")
            self._reward(entrance, self._portable(trait), trait)

    def _add_fight(self, at: int) -> None:
        room, _ = self._open_hall(at)
        for band in self.muster.fight():
            room.monsters.append(band.squad)
            room.signs.append(band.sign)
            room.notes.append(band.ploy)
        room.xp = _FIGHT_XP * self.party.level
        if self.chance.random() < 0.6:
            room.treasure.append(self._small_treasure())

    def _small_treasure(self) -> Gear:
        is_trinket = self.trinkets and self.chance.random() < 0.7
        return self.party.gear(self.trinkets.pop()) if is_trinket else self.party.gold(self.chance)

    def _add_vault(self, at: int, outside: _Room) -> None:
        vault = self.dealer.deal(self.theme.vaults)
        room = self._open(at, vault)
        room.treasure.append(self.party.gold(self.chance, worth=3))
        self._set(outside, vault.door, self.setter.door(vault.door))
        outside.exits.append(Exit(room.name, needs=vault.door.name))

    def _add_secret_way(self, lair: _Room) -> None:
        secret, room = self.dealer.deal(self.theme.secrets), self.rooms[self.plan.secret]
        self._set(room, secret, self.setter.door(secret))
        room.exits.append(Exit(lair.name, needs=secret.name, secret=True))
        room.notes.append(f"A secret way to the {lair.name} starts here ({secret.name}).")
        lair.notes.append(f"Heroes who come by the secret way from the {room.name} have surprise.")
        clue = f"{secret.clue.format(room=room.name)} Heroes who act on it there need no roll"
        self._barest(range(self.plan.secret)).notes.append(f"A clue: {clue} (go {in_quotes(lair.name)} anyway).")

    def _add_weakness(self, vaults: list[_Room], lair: _Room) -> None:
        """Every vault holds a weapon, and the first holds the one that matters."""
        banes = [self.plot.bane, *(one.bane for one in self.theme.plots if one is not self.plot)]
        for vault, bane in zip(vaults, banes, strict=False):
            vault.treasure.append(self.party.gear(bane))
        weapon, boss, weakness = self.plot.bane["name"], self.boss.name, listed(self.boss.weak_to)
        self._barest(range(1, self.size - 1)).notes.append(f"A clue: {self.plot.clue.format(boss=boss)}")
        vaults[0].notes.append(f"The {weapon} is here, and {boss} has good reason to fear it.")
        lair.notes.append(f"{boss} has one weakness ({weakness}), and the {weapon} in the {vaults[0].name} finds it.")

    def _barest(self, among: range) -> _Room:
        """The room with the least for the Maze Controller to tell. A dead end may never be seen."""
        on_the_way = (self.rooms[at] for at in among if at not in self.plan.dead_ends)
        return min(on_the_way, key=lambda room: sum(map(len, room.notes)))

    def _fill_lair(self, lair: _Room) -> None:
        lair.monsters.append(Squad(self.boss.name))
        if len(self.party.heroes) > 1:
            lair.monsters.append(self.muster.squad(GUARDS))
        lair.treasure += [self.party.gear(self.plot.prize), self.party.gold(self.chance, worth=10 + self.size)]
        lair.xp = max(_BOSS_XP * self.party.level, 2 * sum(room.xp for room in self.rooms.values()))
