"""Each command has a handler wherever it can be typed, and no handler is left without a command."""

import inspect

import pytest

from engine.language.declarations import COMMANDS
from engine.session import listings, session
from tui.cli import script
from tui.input import commands


def names(*handlers):
    return {name for name, command in COMMANDS.items() if command.handler in handlers}


def test_the_tables_match_the_declarations():
    assert sorted([*session.HANDLERS, *listings.LISTINGS]) == sorted(names("session"))
    assert set(script.HANDLERS) == names("front end")
    assert set(commands.HANDLERS) == names("front end", "screen") | {one for one in COMMANDS if COMMANDS[one].has_form}


@pytest.mark.parametrize("command", [one for one in COMMANDS.values() if one.is_rule], ids=lambda one: one.name)
def test_a_rule_takes_what_its_command_declares(command):
    declared = {param.name for param in command.params}
    inspect.signature(command.handler).bind(None, **dict.fromkeys(declared))
    assert {command.actors, command.aims_at} - {""} <= declared
