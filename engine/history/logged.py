"""What a logged command was, whichever release wrote it down."""

import re

from engine.model import events as ev

_OLD_VERBS = ("start", "give", "take", "join", "clear", "end", "reveal")
_OLD_SHELF = re.compile(r"\b(weapon|spell|item|trait)s?\b", re.IGNORECASE)
_OLD_RENAMING = re.compile(r"(.+)( h?[0-9]+)?: name \1 → (.+)")


def verb_of(entry: ev.Entry) -> str:
    """The first release stored no action, so there it is read from the line."""
    if entry.action:
        return entry.action.verb
    if any(isinstance(event, ev.FightBegan) for event in entry.events):
        return "start"
    word = entry.line.lower().partition(" ")[0]
    return next((verb for verb in _OLD_VERBS if len(word) > 1 and verb.startswith(word)), word)


def is_a_trait(gear: str, entry: ev.Entry) -> bool:
    """Of something that a `give` gave."""
    if entry.action:
        return any(place == "traits" and one.name == gear for place, one in entry.action.args.get("gifts", ()))
    return bool((shelf := _OLD_SHELF.search(entry.line)) and shelf[1].lower() == "trait")


def renaming_in(event: ev.Event) -> tuple[str, ev.Who] | None:
    """The old label, and who bore it. An older log has only words, so there a monster may have been hidden."""
    if not isinstance(event, ev.Notice):
        return None
    if event.renamed:
        return event.was, event.renamed
    if not (found := _OLD_RENAMING.fullmatch(event.text)):
        return None
    old, number, new = found.groups("")
    return old + number, ev.Who(new + number, "monsters", hidden=True) if number else ev.Who(new)
