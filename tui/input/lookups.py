"""The commands that only report, as lists to browse on screen or to print."""

from pathlib import Path

from engine.commands import reference
from engine.commands.declarations import TOPICS
from engine.commands.parser import Call
from engine.common.errors import FileProblem
from engine.reports import history, odds_charts, rulebook
from engine.reports.prose import Item, Line, paragraphs
from engine.reports.recap import recap
from engine.session import listings
from engine.session.session import Session
from engine.store import backups, disk
from tui.input.keymaps import KEYS

_LOG_LEGEND = (
    ("★", "a 12: add 10 and roll again"),
    ("☠", "an 11: take 10 off and roll again"),
    ("(4)", "a die that was dropped"),
    ("[4]", "a real die, typed in: end any command with dice 12 4"),
    ("vs 9", "the target number, then where it came from"),
    ("✝", "dead"),
)


def listing(session: Session, call: Call) -> list[Item]:
    """Everything that the command lists. Its TEXT, if it has any, is for the caller to search by."""
    campaign = session.campaign
    match call.command.name:
        case "bestiary":
            return listings.kinds(campaign)
        case "encounters":
            return listings.encounters(campaign)
        case "rules":
            return rulebook.items(campaign.rules)
        case "odds":
            return odds_charts.odds(call.args.get("rona"))
        case "backups":
            return listings.backups(backups.newest_first(session.store.places))
        case "find":
            return history.search(session.store.log.newest_first, call.args["text"])
    notes = [Item("Campaign notes", campaign.name, paragraphs(campaign.notes))] if campaign.notes else []
    return [*_overviews(), *notes, *rulebook.items(campaign.rules), *reference.commands()]


def write_recap(session: Session, call: Call) -> Path:
    players, places = "players" in call.args, session.store.places
    log, everything = session.store.log, "all" in call.args
    text = recap(session.campaign, log.newest_first(), players=players, everything=everything, newest=log.revision)
    name = f"{places.campaign.stem}-recap{'-players' if players else ''}-{session.clock():%Y-%m-%d}.md"
    path = disk.unused(places.campaign.with_name(name))
    disk.create(path, text.encode(), like=None if players else places.campaign)
    return path


def path_typed(session: Session, typed: str) -> Path:
    """A relative path starts from the folder of the open campaign, and .toml may be left off."""
    try:
        path = session.store.path.parent / Path(typed).expanduser()
        return path if path.suffix or path.is_file() else path.with_name(f"{path.name}.toml")
    except (RuntimeError, ValueError, OSError):
        raise FileProblem(f"{typed}: That is not a usable path.") from None


def _overviews() -> list[Item]:
    def two_columns(rows: list[tuple[str, str]], width: int) -> list[Line]:
        return [[(f"{left:<{width}}", "label accent"), (right, "")] for left, right in rows]

    commands: list[Line] = []
    for topic, members in TOPICS.items():
        names = (f"{one.name} ({one.short})" if one.short else one.name for one in members)
        commands += [[(topic, "strong")], [("  ", "label"), (", ".join(names), "")]]
    return [
        Item("Keys", "", two_columns([(key.shown, key.does) for key in KEYS], 11)),
        Item("Commands", "", commands),
        Item("Reading the log", "", two_columns(list(_LOG_LEGEND), 6)),
    ]
