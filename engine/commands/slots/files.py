"""The words of `export`, `import` and `copy`: a file with options after it, and a new name after "to"."""

import re
from pathlib import PurePath

from engine.commands.grammar import Args, Context, Several, Slot
from engine.commands.slots import naming, new_things, rooms
from engine.commands.words import Phrase, Word
from engine.common.errors import Illegal, Malformed
from engine.common.names import abbreviates
from engine.common.text import brief, fold, in_quotes, listed, one_letter_wrong, one_slip_apart

_ENDINGS = {"quest": (".toml", ".html"), "bestiary": (".toml", ".csv", ".html"), "party": (".toml", ".csv", ".html")}
_ENDS_A_FILE = re.compile(r".\.[a-z]{2,4}$")
_ENDS_ONE_OF_OURS = re.compile(r"\.(toml|csv|tsv|txt|html?|pdf)$")
_JOINERS = ("to", "as")
_OPTIONS = ("replace", "skip")
_LIKE_OPTIONS = {"overwrite": "replace", "force": "replace", "anyway": "replace", "ignore": "skip"}
_LOOSE_WORDS = (*_JOINERS, "from", "into", "quest", "bestiary", "party", "monsters", "all", "and", "only", "players")
_FORMATS = ("toml", "csv", "html", "pdf")
_OTHER_QUOTES = ("''", "“”", "‘’")  # as a terminal puts round a file that is dropped on it


def _as_typed(phrase: Phrase) -> str:
    return phrase.line[slice(*phrase.span)]


def _option_meant(word: Word) -> str:
    typed = word.bare.strip("-()[]!")
    for option in _OPTIONS:
        is_near = one_slip_apart(typed, option) or (len(option) > 4 and one_letter_wrong(typed, option))
        if typed == option or (is_near and typed[:1] == option[0]):
            return option
    return _LIKE_OPTIONS.get(typed, "")


def _path(phrase: Phrase, context: Context) -> str:
    """Spaces need no quotes. Its ending shows where it stops, and with none, no word of it may look like an option."""
    raw, words = phrase.raw, phrase.words
    if not raw.strip():
        raise Malformed("The FILE has no name.")
    if phrase.quoted:
        return raw
    if len(raw) > 2 and raw[0] + raw[-1] in _OTHER_QUOTES:
        return raw[1:-1]
    has_an_ending = bool(_ENDS_A_FILE.search(words[-1].bare))
    for at, word in enumerate(words):
        option = _option_meant(word)
        mended = [f"{_as_typed(phrase[:at])} {option}".strip()] * bool(at)
        if at and (words[at - 1].quoted or _ENDS_ONE_OF_OURS.search(words[at - 1].bare)):
            raise Malformed(f'"{brief(phrase[at:].raw)}" is not expected after the file.', replacements=mended)
        is_loose = (
            (word.text in _LOOSE_WORDS or word.bare.lstrip(".") in _FORMATS) and len(words) > 1 and not has_an_ending
        )
        if is_loose or (option and not (word.is_titled and has_an_ending)):
            cause = f'"{brief(raw)}" holds the word {word.text}. If all of it is the file, put it in double quotes.'
            raise Malformed(cause, replacements=mended * bool(option))
    if re.search(r"\w[.,;!?]$", raw):
        raise Malformed(
            f'"{brief(raw)}" ends in "{raw[-1]}". If the file does, use double quotes.', replacements=[raw[:-1]]
        )
    if raw.replace(" ", "").isdigit():
        raise naming.Astray(phrase, "only a number")
    return raw if has_an_ending else str(new_things.COPY.read(phrase, context, {}))


def _import_path(phrase: Phrase, context: Context, args: Args) -> str:
    path = _path(phrase, context)
    if all(option in args for option in _OPTIONS):
        cause = "Choose one: replace takes the file's, and skip keeps yours."
        raise Illegal(cause, instead=f"import {_as_typed(phrase)} skip")
    return path


def _export_path(phrase: Phrase, context: Context, args: Args) -> str:
    path, what = _path(phrase, context), args["what"]
    if (before := Phrase(phrase.line[: phrase.span[0]])[-1:]).bare not in _JOINERS:  # "to replace me.csv"
        raise Illegal(f"If {before.raw} is an option, it goes last. If it is a word of the file, use double quotes.")
    if what == "quest" and "quest" not in args:
        first = "".join(in_quotes(name) for name in _quests(context, args)[:1])
        raise Illegal(
            "Say which quest: export quest NAME to FILE.", instead=f"export quest {first} to {_as_typed(phrase)}"
        )
    if what != "bestiary" and "all" in args:
        raise Malformed(
            f"all is for the bestiary alone. The whole {what} goes without it.", instead=phrase.line[: phrase.span[1]]
        )
    _refuse_if_cut_short(args.get("quest", ""), phrase)
    if path.endswith(("/", "\\")) or PurePath(path).name in ("", "..", "~"):
        raise Malformed(f"{brief(path)} is a folder. Name a file in it.")
    if (alone := phrase.bare.lstrip(".")) in _FORMATS:
        raise Malformed(f"{path} is only an ending.", replacements=[f"{what}.{alone}"])
    ending = PurePath(path).suffix
    if ending.lower() not in ("", ".htm", *_ENDINGS[what]):
        is_a_table = ending.lower() in (".xlsx", ".xls", ".ods", ".tsv") and what != "quest"
        other = path.removesuffix(ending) + (".csv" if is_a_table else ".html")
        raise Malformed(
            f"A {what} is exported as {listed(_ENDINGS[what], 'or')}, and not as {brief(ending)}.",
            replacements=[in_quotes(other) if phrase.quoted else other],
        )
    return path


def _refuse_if_cut_short(name: str, rest: Phrase) -> None:
    """In "Road to Ruin", the words after "to" are not where it goes."""
    _, *tails = re.split(" to | as ", f" {fold(name)} ")
    passed = sum(word.bare in _JOINERS or word.quoted for word in Phrase(rest.line[: rest.span[0]]).words)
    if 0 < passed <= len(tails) and (abbreviates(rest.words[0].bare, tails[passed - 1]) or rest.parts(*_JOINERS)[1:]):
        raise Malformed(f'"{brief(rest.raw)}" may hold a part of {name}. Put each name in double quotes.')


def _file_names(_: Context, args: Args) -> list[str]:
    stem = re.sub(r"\W+", "-", fold(args.get("quest", ""))).strip("-") or args["what"]
    return [stem + ending for ending in _ENDINGS[args["what"]]]


def _quest(phrase: Phrase, context: Context, args: Args) -> str:
    if (what := args["what"]) != "quest":
        cause = f'"{brief(phrase.raw)}" is not expected here. The whole {what} goes: export {what} to FILE.'
        raise Malformed(cause, replacements=[f"to {phrase.raw}"] * bool(_ENDS_A_FILE.search(phrase.bare)))
    return str(rooms.MAZE.read(phrase, context, args))


def _quests(context: Context, args: Args) -> list[str]:
    return list(rooms.MAZE.choices(context, args)) if args["what"] == "quest" else []


def _to(phrase: Phrase, *_: object) -> bool:
    """It is never left out, or else the last word of a name could be taken for where it goes."""
    if phrase.bare not in _JOINERS:
        raise Malformed(f'"{brief(phrase.raw)}" needs the word to before it.', replacements=[f"to {_as_typed(phrase)}"])
    return True


def _copy_name(phrase: Phrase, context: Context, args: Args) -> str:
    _refuse_if_cut_short(args["name"], phrase)
    if (last := phrase.words[-1].text) in _OPTIONS:
        naming.refuse_unless_known(phrase, context, f"the option word {last}")
    return str((new_things.KIND if args["book"] == "monster" else rooms.NEW_ROOM).read(phrase, context, args))


IMPORTED = Slot("FILE", _import_path, read_last=True)
EXPORTED = Slot("FILE", _export_path, _file_names, read_last=True)
QUEST = Slot("NAME", _quest, _quests, starts=lambda word: word.is_titled or word.bare not in _JOINERS)
TO_A_FILE = Slot("to", _to, lambda _, args: ["to"] * (args["what"] != "quest" or "quest" in args), most_words=1)
TO_A_NAME = Slot(
    "to", lambda phrase, *_: _to(phrase) and Several(), lambda *_: ["to"], most_words=1
)  # gives no argument
COPY_NAME = Slot("NAME", _copy_name, is_new_name=True)
