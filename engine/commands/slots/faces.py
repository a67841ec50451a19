"""The faces of real dice."""

import re

from engine.commands.grammar import Slot
from engine.commands.words import Phrase, Word
from engine.common.errors import BadValue
from engine.dice.rona import SKULL, STAR

_NAMES = {"star": STAR, "*": STAR, "★": STAR, "skull": SKULL, "x": SKULL, "☠": SKULL}


def read_faces(words: Phrase) -> tuple[int, ...]:
    faces = []
    for word in (word for word in words.words if word.bare != ","):
        if not _is_face(word):
            raise BadValue(word.text, "the face of a die: a number, star or skull")
        faces.append(_NAMES.get(word.bare) or int(word.bare))
    return tuple(faces)


def _is_face(word: Word) -> bool:
    return word.bare in _NAMES or bool(re.fullmatch(r"[0-9]{1,9}", word.bare))


FACES = Slot("FACE…", lambda phrase, *_: read_faces(phrase), starts=_is_face)
