from engine.session import campaigns
from engine.store import backups, disk, latest
from engine.store.log import Log


def lines_of(log):
    return tuple(entry.line for entry in log.newest_first())[::-1]


def plays_kept(path):
    """The log of each state that pruning cannot reach."""
    places = disk.places_of(path)
    states = [saved.after for one in latest.all_of(places) if (saved := latest.read(places, one))]
    states += [one.read() for one in backups.newest_first(places, backups.ASIDE)]
    return [lines_of(Log(places, disk.parse(path, raw).stamp)) for raw in states]


def listed(path):
    """What `backups` says of each."""
    return [item.summary for item in campaigns.list_backups(path)]


def newest_backup(path):
    return backups.newest_first(disk.places_of(path))[0]
