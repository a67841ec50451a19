from engine.store import backups, disk, latest
from engine.store.log import Log


def lines_of(log):
    return tuple(entry.line for entry in log.newest_first())[::-1]


def plays_kept(path):
    """The log of each state that pruning cannot reach."""
    places = disk.places_of(path)
    states = [one.read() for one in latest.newest_first(places)]
    states += [one.path.read_bytes() for one in backups.newest_first(places) if one.kind == backups.ASIDE]
    return [lines_of(Log(places, disk.parse(path, raw).stamp)) for raw in states if raw]
