"""The faces of real dice."""

import re

from engine.common.errors import BadValue
from engine.common.text import plain_signs
from engine.dice.rona import SKULL, STAR
from engine.dice.source import Face, Total
from engine.language.grammar import Slot
from engine.language.words import Phrase, Word

TOTAL = "total"
_NAMES = {"star": STAR, "*": STAR, "★": STAR, "skull": SKULL, "x": SKULL, "☠": SKULL}


def read_faces(phrase: Phrase) -> tuple[Face, ...]:
    faces: list[Face] = []
    words = (word for word in phrase.words if word.bare != ",")
    for word in words:
        if not _is_face(word):
            raise BadValue(word.text, "the face of a die: a number, star or skull; or total N")
        if word.bare != TOTAL:
            faces.append(_NAMES.get(word.bare) or int(word.bare))
        elif re.fullmatch(r"-?[0-9]{1,9}", number := next((plain_signs(one.bare) for one in words), "")):
            faces.append(Total(int(number)))
        else:
            raise BadValue(number, "a number after total")
    return tuple(faces)


def _is_face(word: Word) -> bool:
    return word.bare in _NAMES or word.bare == TOTAL or bool(re.fullmatch(r"[0-9]{1,9}", word.bare))


FACES = Slot("FACE…", lambda phrase, *_: read_faces(phrase), sorts=("faces",), starts=_is_face, reach="keyword")
