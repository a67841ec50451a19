"""The words of `export`, `import` and `copy`: a file with options after it, and a new name."""

import re
from dataclasses import replace
from pathlib import PurePath

from engine.common.errors import Illegal, Malformed
from engine.common.names import FILLERS
from engine.common.text import brief, fold, in_quotes, listed
from engine.language.grammar import Args, Context, Slot
from engine.language.slots import naming, new_things, rooms
from engine.language.words import Phrase

_ENDINGS = {"quest": (".toml", ".html"), **dict.fromkeys(("bestiary", "party"), (".toml", ".csv", ".xlsx", ".html"))}
_ENDS_A_FILE = re.compile(r".\.[a-z]{2,4}$")
_ENDS_ONE_OF_OURS = re.compile(r"\.(toml|csv|tsv|xlsx|ods|txt|html?|pdf)$")
_FORMATS = ("toml", "csv", "xlsx", "html", "pdf")
_OTHER_QUOTES = ("''", "“”", "‘’")  # as a terminal puts round a file that is dropped on it


def _path(phrase: Phrase, context: Context) -> str:
    """Spaces need no quotes if its ending shows where it stops."""
    raw, words = phrase.raw, phrase.words
    if not raw.strip():
        raise Malformed("The FILE has no name.")
    if phrase.quoted:
        return raw
    if len(raw) > 2 and raw[0] + raw[-1] in _OTHER_QUOTES:
        return raw[1:-1]
    for at, word in enumerate(words[:-1], 1):
        if word.quoted or _ENDS_ONE_OF_OURS.search(word.bare):
            raise Malformed(f'"{brief(phrase[at:].raw)}" is not expected after the file.')
    if re.search(r"\w[.,;!?]$", raw):
        cause = f'"{brief(raw)}" ends in "{raw[-1]}". If the file does, use double quotes.'
        raise Malformed(cause, replacements=[raw[:-1]])
    if raw.isdigit() or (len(words) > 1 and not _ENDS_A_FILE.search(words[-1].bare)):
        raise Malformed(f'"{brief(raw)}" has no ending. If all of it is the file, put it in double quotes.')
    if option := next((word.text for word in words[1:] if word.text in context.option_words - FILLERS), ""):
        raise naming.Astray(phrase, f"the option word {option}")
    return raw


def _import_path(phrase: Phrase, context: Context, args: Args) -> str:
    path = _path(phrase.without(("from",)), context)
    if {"replace", "skip"} <= args.keys():
        cause = "Choose one: replace takes the file's, and skip keeps yours."
        raise Illegal(cause, instead=f"import {phrase.as_typed} skip")
    return path


def _export_path(phrase: Phrase, context: Context, args: Args) -> str:
    path, what = _path(phrase, context), args["what"]
    if what == "quest" and "quest" not in args:
        raise Illegal("Say which quest: export quest NAME to FILE.")
    _refuse_if_cut_short(args.get("quest", ""), phrase)
    if what == "quest" and "all" in args:
        raise Malformed("all is for the bestiary or the party. The whole quest goes without it.")
    if path.endswith(("/", "\\")) or PurePath(path).name in ("", "..", "~"):
        raise Malformed(f"{brief(path)} is a folder. Name a file in it.")
    if (alone := phrase.bare.lstrip(".")) in _FORMATS:
        raise Malformed(f"{path} is only an ending.", replacements=[f"{what}.{alone}"])
    ending = PurePath(path).suffix
    if ending.lower() not in ("", ".htm", *_ENDINGS[what]):
        is_a_table = ending.lower() in (".xls", ".ods", ".tsv") and what != "quest"
        other = path.removesuffix(ending) + (".xlsx" if is_a_table else ".html")
        raise Malformed(
            f"A {what} is exported as {listed(_ENDINGS[what], 'or')}, and not as {brief(ending)}.",
            replacements=[in_quotes(other) if phrase.quoted else other],
        )
    return path


def _refuse_if_cut_short(name: str, rest: Phrase) -> None:
    """In "Road to Ruim to x.toml", the words after the first "to" are not where it goes."""
    is_whole = fold(name) in fold(rest.line[: rest.span[0]])
    if " to " in fold(name) and not is_whole and len(rest.parts("to", "as")) > 1:
        raise Malformed(f'"{brief(rest.raw)}" may hold a part of {name}. Put each name in double quotes.')


def _file_names(_: Context, args: Args) -> list[str]:
    what = args.get("what", "party")
    stem = re.sub(r"\W+", "-", fold(args.get("quest", ""))).strip("-") or what
    return [stem + ending for ending in _ENDINGS[what]]


def _quest(phrase: Phrase, context: Context, args: Args) -> str:
    if (what := args["what"]) != "quest":
        raise Malformed(f'"{brief(phrase.raw)}" is not expected here. The whole {what} goes: export {what} to FILE.')
    return str(rooms.MAZE.read(phrase, context, args))


def _quests(context: Context, args: Args) -> list[str]:
    return list(rooms.MAZE.choices(context, args)) if args.get("what") == "quest" else []


def _copy_name(phrase: Phrase, context: Context, args: Args) -> str:
    _refuse_if_cut_short(args["name"], phrase)
    return str((new_things.NAME if args["book"] == "monster" else new_things.PLACE).read(phrase, context, args))


IMPORTED = Slot("FILE", _import_path, sorts=("file",), reach="keyword", read_last=True)
EXPORTED = replace(IMPORTED, read=_export_path, choices=_file_names)
QUEST = replace(rooms.MAZE, label="NAME", read=_quest, choices=_quests)
COPY_NAME = replace(new_things.NAME, read=_copy_name, read_last=True)
