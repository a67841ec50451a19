"""A three-way merge of a hand edit with play: that which an older copy lacks, or that which a fix has corrected."""

from collections.abc import Callable, Hashable
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.common.errors import FileProblem, Illegal, InvalidCampaign
from engine.common.text import brief
from engine.files.document import Document
from engine.model.state import Campaign, Creature

_COUNTERS = ("last_id", "last_number", "last_hidden")
_Settle = Callable[[Any, str], Any]  # given the edit's value and its place, where both changed it


def merged(base: Document, edited: Document, now: Campaign, *, replaying: bool = False) -> Document:
    """It has the comments and the layout of the edited copy. Raises FileProblem if the two clash.

    An edit that is replayed came after the play, so it has the last word, and its newcomers keep their ids.
    """
    was = base.campaign
    newcomers = [one for one in edited.campaign.creatures.values() if one.id not in was.creatures]
    campaign = _merge(was, _comparable(edited.campaign, was, now), now, "", _the_edit if replaying else _clash)
    for newcomer in newcomers:
        campaign = _with(campaign, newcomer, was, newcomer.id if replaying else 0)
    try:  # reading it back numbers and seats the newcomers, and checks the whole
        return Document(edited.bytes_for(campaign, edited.stamp))
    except (InvalidCampaign, Illegal) as problem:
        raise FileProblem(f"The edit and the play clash. {str(problem).splitlines()[0]}") from None


def _comparable(edited: Campaign, was: Campaign, now: Campaign) -> Campaign:
    """Without what only follows from the edit: the ids and seats of newcomers, and points that were left full."""
    creatures = {key: one for key, one in edited.creatures.items() if key in was.creatures}
    for key in creatures.keys() & now.creatures.keys():
        for points, most in (("hp", "max_hp"), ("sp", "max_sp")):
            old, new = was.creatures[key], creatures[key]
            full = all(getattr(one, points) == getattr(one, most) for one in (old, new))
            if full and getattr(now.creatures[key], points) != getattr(old, points):
                creatures[key] = replace(new, **{points: getattr(old, points)})
    fight = edited.fight and replace(edited.fight, seats=tuple(s for s in edited.fight.seats if s.id in creatures))
    return replace(edited, creatures=creatures, fight=fight, **{name: getattr(was, name) for name in _COUNTERS})


def _with(campaign: Campaign, newcomer: Creature, was: Campaign, own_id: int) -> Campaign:
    """Play may have given its id and its number to someone else. An earlier merge may have brought it in."""
    arrived = (one for one in campaign.creatures.values() if one.id not in was.creatures)
    if not own_id and any(replace(one, id=newcomer.id, number=newcomer.number) == newcomer for one in arrived):
        return campaign
    taken = any(one.number == newcomer.number for one in campaign.monsters)
    newcomer = replace(newcomer, id=own_id or campaign.last_id + 1, number="" if taken else newcomer.number)
    return replace(
        campaign, creatures=campaign.creatures | {newcomer.id: newcomer}, last_id=max(campaign.last_id, newcomer.id)
    )


def _merge(base: Any, edited: Any, played: Any, where: str, settle: _Settle) -> Any:
    """None stands for something that is not there."""
    sides = (base, edited, played)
    if all(isinstance(one, dict) for one in sides):
        return _merge_keyed(base, edited, played, where, settle)
    if all(isinstance(one, Struct) for one in sides):
        name = getattr(played, "label", None) or (getattr(played, "name", where) if where else "")
        fields = {
            key: _merge(getattr(base, key), getattr(edited, key), getattr(played, key), f"{name} {key}".strip(), settle)
            for key in played.__struct_fields__
        }
        return replace(played, **fields)
    if edited in (base, played):
        return played
    if played == base:
        return edited
    if all(isinstance(one, tuple) for one in sides):
        keyed = [{_key(item): item for item in one} for one in sides]
        if list(map(len, keyed)) == list(map(len, sides)):
            return tuple(_merge_keyed(keyed[0], keyed[1], keyed[2], where, settle).values())
    return settle(edited, where)


def _the_edit(edited: Any, _: str) -> Any:
    return edited


def _clash(_: Any, where: str) -> Any:
    raise FileProblem(f"The edit and the play clash: both changed {brief(where)}.")


def _merge_keyed(
    base: dict[Any, Any], edited: dict[Any, Any], played: dict[Any, Any], where: str, settle: _Settle
) -> dict[Any, Any]:
    reordered = [key for key in edited if key in base] != [key for key in base if key in edited]
    result = {}
    for key in edited | played if reordered else played | edited:
        sides = base.get(key), edited.get(key), played.get(key)
        name = next((getattr(one, "name", where) for one in sides if one is not None), where)
        if (value := _merge(*sides, name, settle)) is not None:
            result[key] = value
    return result


def _key(item: Any) -> Hashable:
    key: Hashable = getattr(item, "name", None) or getattr(item, "id", None) or getattr(item, "kind", item)
    return key
