"""Commands, kills, deletions, stale saves, edits, restores and restarts, in any order."""

import os
import shutil
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from engine.common.errors import FileProblem, Illegal
from engine.session import campaigns
from engine.store import backups
from tests.support.plays import lines_of, plays_kept
from tests.support.sabotage import Crash, Saboteur
from tests.support.session import Session
from tests.support.table import CAMPAIGN

NOTES = "set ann notes "


class Copy(NamedTuple):
    raw: bytes
    lines: tuple[str, ...]


def holds(lines, play):
    return lines[: len(play)] == play


class Interference(RuleBasedStateMachine):
    """No two commands are alike, so the lines of a log say which play it is."""

    def __init__(self):
        super().__init__()
        self.path = Path(tempfile.mkdtemp(), "ours.toml")
        self.path.write_bytes(CAMPAIGN.encode())
        self.session, self.numbers, self.patches = Session(self.path), count(), pytest.MonkeyPatch()
        self.patches.setattr("engine.common.writing._sync", lambda _: None)  # only a power cut would tell
        self.lines = ()  # of the state in force
        self.copies = [Copy(CAMPAIGN.encode(), ())]
        self.acknowledged = set()
        self.undecided = set()  # the play that nobody has chosen to set aside
        self.broken, self.edit = False, None

    def teardown(self):
        self.patches.undo()
        self.session.close()
        shutil.rmtree(self.path.parent)

    @property
    def lacking(self):
        return {play for play in self.undecided if not holds(self.lines, play)}

    def now_at(self, lines):
        self.lines, self.broken, self.edit = lines, False, None
        self.copies.append(Copy(self.path.read_bytes(), lines))
        self.acknowledged.add(lines)
        self.undecided = {play for play in self.undecided if not holds(lines, play)} | {lines}

    def outside(self, change, closed):
        """Something else touches the file, during play or between launches."""
        if closed:
            self.session.close()
        change()
        if closed:
            self.session = Session(self.path)
        self.session.reload()

    @rule()
    def command(self):
        line = f"{NOTES}n{next(self.numbers)}"
        if self.broken:
            with pytest.raises(FileProblem):
                self.session.type(line)
        else:
            self.session.type(line)
            self.now_at((*self.lines, line))

    @precondition(lambda self: not self.broken)
    @rule(step=st.integers(0, 30))
    def kill(self, step):
        line, before = f"{NOTES}n{next(self.numbers)}", self.path.read_bytes()
        with pytest.MonkeyPatch.context() as patched, suppress(Crash):
            Saboteur(patched, step, Crash())
            self.session.type(line)
        self.restart()
        if self.path.read_bytes() != before:
            self.now_at((*self.lines, line))

    @precondition(lambda self: not self.broken)
    @rule()
    def restart(self):
        self.outside(lambda: None, closed=True)

    @rule()
    def delete_the_file(self):
        self.outside(self.path.unlink, closed=False)
        self.broken = False

    @precondition(lambda self: not self.broken)
    @rule(closed=st.booleans())
    def delete_the_private_folder(self, closed):
        self.outside(lambda: shutil.rmtree(self.session.store.places.history), closed or os.name == "nt")
        with pytest.raises(FileProblem, match="already open"):
            Session(self.path)
        self.session.save()

    @rule(back=st.integers(0, 8), edited=st.booleans(), closed=st.booleans())
    def save_a_copy_over_it(self, back, edited, closed):
        """The newest copy with an edit is a plain hand edit."""
        copy = self.copies[max(0, len(self.copies) - 1 - back)]
        self.edit = f"Kind {next(self.numbers)}" if edited else None
        edit = f'\n[[bestiary]]\nname = "{self.edit}"\n' * edited
        self.outside(lambda: self.path.write_bytes(copy.raw + edit.encode()), closed)
        self.lines, self.broken = copy.lines, False
        # Play that was set aside counts again once any copy of it is in force.
        self.undecided.add(copy.lines)

    @rule(content=st.sampled_from([b"", b"[[[", b"format = 1\n[[party]]\nmax_hp = 'lots'"]))
    def spoil_the_file(self, content):
        self.outside(lambda: self.path.write_bytes(content), closed=False)
        self.broken = True

    @precondition(lambda self: any(self.undecided))
    @rule(content=st.sampled_from([None, b"", b"[[["]))
    def lose_the_file_between_launches(self, content):
        def lose_and_restore():
            self.path.unlink() if content is None else self.path.write_bytes(content)
            campaigns.prepare_to_restore(self.path, "latest")

        self.outside(lose_and_restore, closed=True)
        self.lines, self.broken, self.edit = lines_of(self.session.store.log), False, None
        assert any(holds(self.lines, play) for play in self.undecided if play)

    @rule(which=st.sampled_from(["latest", "latest", "both", "this", "1", "2", "4"]))
    def restore(self, which):
        behind, left = self.session.behind, self.lines
        try:
            self.session.type(f"restore {which}")
        except (Illegal, FileProblem):
            assert which != "latest"
            assert self.broken or f"restore {which}" not in behind
            return
        lines = lines_of(self.session.store.log)
        if which == "latest":
            assert lines in self.acknowledged if behind else lines == left
        if which == "both" and "restore both" in behind:
            assert lines[:-1] in self.acknowledged
            assert self.edit is None or self.edit in [kind.name for kind in self.session.campaign.bestiary]
        if which == "this":
            self.undecided.clear()
        if not holds(lines, left) and not any(holds(play, left) and play != left for play in self.undecided):
            self.undecided.discard(left)
        self.now_at(lines)

    @rule()
    def many_backups(self):
        for _ in range(6):
            backups.take(
                self.session.store.places, b"%s# %d\n" % (CAMPAIGN.encode(), next(self.numbers)), self.session.clock()
            )

    @invariant()
    def the_log_is_that_of_the_state_in_force(self):
        assert (lines_of(self.session.store.log), self.session.revision) == (self.lines, len(self.lines))
        assert bool(self.session.trouble) == self.broken
        if self.lines and self.lines[-1].startswith(NOTES):
            assert self.session.campaign.party[0].notes == self.lines[-1].removeprefix(NOTES)

    @invariant()
    def all_that_was_acknowledged_is_kept_with_its_log(self):
        kept = plays_kept(self.path)
        assert [play for play in self.acknowledged if play and not any(holds(lines, play) for lines in kept)] == []

    @invariant()
    def a_warning_stands_if_and_only_if_play_is_lacking(self):
        if self.lacking:
            assert "behind" in self.session.behind
        if all(holds(self.lines, play) for play in self.acknowledged):
            assert self.session.behind == ""


TestInterference = Interference.TestCase
SHARE = 20 if os.name == "nt" else 3  # under Wine, each look at a file is many times slower
TestInterference.settings = settings(max_examples=settings().max_examples // SHARE, stateful_step_count=30)
