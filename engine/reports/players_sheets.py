"""A party member's sheet, as their player may know it. It lacks notes, and P.R., which a secret may shift."""

from typing import NamedTuple

from engine.model.state import WORN, Asset, Creature
from engine.reports.sheets import calling
from engine.rules import magic


class Belonging(NamedTuple):
    name: str
    detail: str = ""


class Sheet(NamedTuple):
    calling: str  # such as "Holy Man 3"
    xp: int
    traits: tuple[str, ...]
    worn: tuple[str, ...]
    weapons: tuple[Belonging, ...]
    spells: tuple[Belonging, ...]
    items: tuple[Belonging, ...]


def sheet_of(member: Creature) -> Sheet:
    """A monster that has joined them keeps its level to itself."""

    def cost(spell: Asset) -> str:
        points = magic.price(member, spell) if member.is_hero else 0
        return f"{points} SP" if points else ""

    return Sheet(
        calling(member) if member.is_hero else "Ally",
        member.xp,
        tuple(trait.name for trait in member.traits),
        tuple(piece for piece in WORN if getattr(member, piece)),
        tuple(map(_belonging, member.weapons)),
        tuple(_belonging(spell, cost(spell)) for spell in member.spells),
        tuple(map(_belonging, member.items)),
    )


def _belonging(asset: Asset, when_ready: str = "") -> Belonging:
    return Belonging(asset.name, when_ready if asset.state == "ready" else asset.state)
