"""`export` and `import` in an open campaign: doing them, saying what they would do, and completing a file's name."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

from engine.common.errors import FileProblem, Illegal, Refusal
from engine.common.text import brief, in_quotes, printable
from engine.dice.source import Dice
from engine.editing.imports import Clash
from engine.exchange import exporting, extracts, importing
from engine.files.encoding import READ_AS
from engine.language.command import Call
from engine.language.completion import Completion
from engine.language.grammar import Args
from engine.model.actions import Action
from engine.model.events import Notice
from engine.players.knowledge import knowledge_of
from engine.rules.apply import apply
from engine.session.open_file import path_beside
from engine.store import records
from engine.store.store import Store
from engine.wording import narration
from engine.wording.spans import Line, joined, plain

_FORMS = {".csv": "a spreadsheet", ".xlsx": "a workbook", ".toml": "a campaign file"}
_ON_PAPER = {"quest": "a booklet to print", "bestiary": "stat blocks to print", "party": "sheets to print"}
_LARGEST_PREVIEWED = 200_000  # bytes. Reading more would hold up the typing
_PACKING = 8  # how many times as much a workbook holds as its size shows
_MOST_LOOKED_AT = 2_000


def import_action(store: Store, args: Args) -> Action:
    on_clash = next((word for word in ("replace", "skip") if word in args), "")
    return importing.action(path_beside(store.path, args["file"]), on_clash)


def export(store: Store, call: Call) -> Notice:
    with offering(f"{call.line} replace"):
        path, extract = _to_export(store, call.args)
    exporting.write(path, call.args["what"], extract.campaign, store.places, replace="replace" in call.args)
    return Notice(" · ".join([f"Wrote {extract.holds} to {printable(str(path))}", *extract.remarks]))


@contextmanager
def offering(instead: str) -> Iterator[None]:
    try:
        yield
    except Clash as clash:
        clash.instead = instead
        raise


def preview(store: Store, command: str, args: Args) -> Line:
    """Raises the refusal that it would meet. The prompt has one line for it, and knows of no other error."""
    try:
        return _export_preview(store, args) if command == "export" else _import_preview(store, args)
    except (FileProblem, Refusal) as problem:
        cause = str(problem).partition("\n")[0].removeprefix(f"{store.path.parent}{os.sep}")
        raise (type(problem) if isinstance(problem, Refusal) else Refusal)(printable(cause)) from None


def files_to_import(store: Store, before: str, typed: str) -> list[Completion]:
    """The files, and then the folders, whose names start as the last part of the path does."""
    typed = typed.removeprefix('"')
    start = re.split(r"[/\\]" if os.sep == "\\" else "/", typed)[-1]
    folder, files, folders = typed.removesuffix(start), [], []
    with suppress(OSError, RuntimeError, ValueError):
        for path in sorted(islice((store.path.parent / Path(folder).expanduser()).iterdir(), _MOST_LOOKED_AT)):
            name = path.name
            if name.lower().startswith(start.lower()) and not name.startswith(".") and printable(name) == name:
                if _may_be_imported(path, store):
                    files.append(Completion(f"{before}{_as_typed(folder + name)} ", name))
                elif path.is_dir() and path.suffix != ".backups":
                    folders.append(Completion(f"{before}{folder}{name}/", f"{name}/"))
    return files + folders


def _may_be_imported(path: Path, store: Store) -> bool:
    if path.suffix.lower() == ".toml":
        return path.resolve() != store.places.campaign and not (".log" in path.name and records.is_log(path))
    return path.suffix.lower() in importing.SPREADSHEETS


def _as_typed(path: str) -> str:
    return in_quotes(path) if re.search(r"[\s,\"']", path) else path


def _to_export(store: Store, args: Args) -> tuple[Path, extracts.Extract]:
    if args["what"] == "quest":
        extract = extracts.of_quest(store.campaign, args["quest"])
    elif args["what"] == "party" and "all" not in args:
        extract = extracts.of_party(knowledge_of(store.campaign))
    elif args["what"] == "party":
        if exporting.ending_of(Path(args["file"])) == ".html":
            raise Illegal(
                "Sheets are handed to the players, so they hold no secrets. Your own copy is a .toml, .csv or .xlsx."
            )
        extract = extracts.of_party_with_secrets(store.campaign)
    else:
        extract = extracts.of_bestiary(store.campaign, with_built_in="all" in args)
    path = path_beside(store.path, args["file"])
    exporting.require_free(path, store.places, replace="replace" in args)
    return path, extract


def _export_preview(store: Store, args: Args) -> Line:
    path, extract = _to_export(store, args)
    form = _FORMS.get(exporting.ending_of(path)) or _ON_PAPER[args["what"]]
    over: Line = [(f"Replaces {brief(path.name, 30)}!", "strong warn")] * os.path.lexists(path)
    where = "beside the campaign" if path.parent == store.path.parent else f"in {printable(str(path.parent))}"
    remarks: list[Line] = [[(one, "warn")] for one in extract.remarks]
    return joined([over, [(f"{extract.holds} as {form}", "")], *remarks, [(where, "dim")]])


def _import_preview(store: Store, args: Args) -> Line:
    with suppress(OSError, ValueError):
        path = path_beside(store.path, args["file"])
        if path.stat().st_size * (_PACKING if path.suffix.lower() in importing.WORKBOOKS else 1) > _LARGEST_PREVIEWED:
            return [(f"Imports {brief(path.name)}, which is too large to look into until Enter", "dim")]
    events = apply(store.campaign, import_action(store, args), Dice(None)).events
    told = [plain(line).strip() for line in narration.lines(events)]
    # What is lost or may be garbled matters most, and a narrow screen cuts the end off.
    pressing = [one for one in told if one.startswith(("Replaced", READ_AS))]
    warnings: list[Line] = [[(one, "strong warn")] for one in pressing]
    return joined([*warnings, *([(one, "")] for one in told if one not in pressing)])
