"""Commands, kills, deletions, stale saves, edits, restores, and any files copied between two folders, in any order."""

import os
import re
import shutil
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from engine.common.errors import FileProblem, Illegal, Refusal
from engine.session import campaigns
from engine.store import backups, disk, latest
from tests.support.plays import lines_of
from tests.support.sabotage import Crash, Saboteur
from tests.support.session import Session
from tests.support.table import CAMPAIGN

FILES = ("ours.toml", "ours.log.toml", "ours.log.old*.toml", "ours.backups/*", ".ours.mazectl/*.undo")


def state_in(raw):
    """Found by its words, so that the model owes nothing to the store."""
    found = re.search(rb'^state = "(.*)"', raw, re.MULTILINE)
    return found[1] if found else b""


class Folder:
    def __init__(self, path):
        path.mkdir()
        self.path = path / "ours.toml"
        self.path.write_bytes(CAMPAIGN.encode())
        self.session = Session(self.path)
        self.state, self.is_broken = b"", False
        self.seen = set()  # the states that have been in force
        self.undecided = set()  # those that nobody has chosen to set aside
        self.edits = set()
        self.has_lost_records = False

    def kept(self):
        """Whatever pruning cannot reach."""
        places = disk.places_of(self.path)
        states = [saved.after for one in latest.all_of(places) if (saved := latest.read(places, one))]
        return states + [one.read() for one in backups.newest_first(places) if one.kind]


class Interference(RuleBasedStateMachine):
    """No two commands and no two edits are alike."""

    def __init__(self):
        super().__init__()
        self.numbers, self.patches, self.root = count(), pytest.MonkeyPatch(), Path(tempfile.mkdtemp())
        self.patches.setattr("engine.common.writing._sync", lambda _: None)  # only a power cut would tell
        self.here, self.there = Folder(self.root / "a"), Folder(self.root / "b")
        self.lines, self.lineage = {b"": ()}, {b"": {b""}}  # by state
        self.copies = [CAMPAIGN.encode()]

    def teardown(self):
        self.patches.undo()
        self.here.session.close()
        self.there.session.close()
        shutil.rmtree(self.root)

    @property
    def session(self):
        return self.here.session

    def look(self):
        here, raw = self.here, self.here.path.read_bytes()
        here.state, here.is_broken = state_in(raw), False
        here.seen.add(here.state)
        here.undecided.add(here.state)
        here.edits |= set(re.findall(rb"Kind [0-9]+;", raw)) if here.state else set()

    def saved(self, parent, *lines):
        raw = self.here.path.read_bytes()
        self.lines[state_in(raw)] = (*self.lines[parent], *lines)
        self.lineage[state_in(raw)] = self.lineage[parent] | {state_in(raw)}
        self.copies.append(raw)
        self.look()

    def outside(self, change, closed):
        """Something else touches the files, during play or between launches."""
        if closed:
            self.session.close()
        change()
        if closed:
            self.here.session = Session(self.here.path)
        self.session.reload()

    def holds_an_edit(self):
        return ("hand edit",) * (self.session.store.raw != self.here.path.read_bytes())

    @initialize(commands=st.integers(0, 2))
    def begin_with_two_copies(self, commands):
        for _ in range(commands):
            self.command()
        self.cross_over()
        self.copy_from_there(FILES, closed=True)

    @rule()
    def cross_over(self):
        self.here, self.there = self.there, self.here

    @precondition(lambda self: not (self.here.is_broken or self.there.is_broken))
    @rule(patterns=st.sets(st.sampled_from(FILES), min_size=1), closed=st.booleans())
    def copy_from_there(self, patterns, closed):
        def copy():
            for file in (file for one in patterns for file in self.there.path.parent.glob(one)):
                target = self.here.path.parent / file.relative_to(self.there.path.parent)
                target.parent.mkdir(exist_ok=True)
                shutil.copyfile(file, target)

        self.outside(copy, closed)
        self.here.has_lost_records |= bool(self.here.seen - {b""}) or set(patterns) != set(FILES)
        self.here.has_lost_records |= self.there.has_lost_records
        self.look()

    @rule()
    def command(self):
        line, parent = f"set ann notes n{next(self.numbers)}", self.here.state
        if self.here.is_broken:
            with pytest.raises(FileProblem):
                self.session.type(line)
        else:
            edit = self.holds_an_edit()
            self.session.type(line)
            self.saved(parent, *edit, line)

    @precondition(lambda self: not self.here.is_broken)
    @rule(line=st.sampled_from(["undo", "fix 1 nothing", "fix 2 nothing"]))
    def take_back(self, line):
        parent, edit = self.here.state, self.holds_an_edit()
        lines = (*self.lines[parent], *edit)[-3:]
        with suppress(Refusal):
            self.session.type(line)
            self.saved(parent, *edit, line * (line != "undo"))
            if len(lines) == 3 and all(one.startswith("set") for one in lines):
                assert lines[2 if line == "fix 2 nothing" else 1].endswith(f" {self.session.campaign.party[0].notes}")

    @precondition(lambda self: not self.here.is_broken)
    @rule(step=st.integers(0, 30))
    def kill(self, step):
        line, parent, edit = f"set ann notes n{next(self.numbers)}", self.here.state, self.holds_an_edit()
        with pytest.MonkeyPatch.context() as patched, suppress(Crash):
            Saboteur(patched, step, Crash())
            self.session.type(line)
        self.session.store._lock.close()
        self.restart()
        if state_in(self.here.path.read_bytes()) != parent:
            self.saved(parent, *edit, line)

    @precondition(lambda self: not self.here.is_broken)
    @rule()
    def restart(self):
        self.outside(lambda: None, closed=True)

    @rule()
    def delete_the_file(self):
        parent, edit = self.here.state, not self.here.is_broken and self.holds_an_edit()
        self.outside(self.here.path.unlink, closed=False)
        if state_in(self.here.path.read_bytes()) != parent:
            assert edit or self.here.is_broken
            self.saved(parent, "hand edit")
        self.look()

    @precondition(lambda self: not self.here.is_broken)
    @rule(closed=st.booleans())
    def delete_the_private_folder(self, closed):
        self.outside(lambda: shutil.rmtree(self.session.store.places.undo), closed or os.name == "nt")
        with pytest.raises(FileProblem, match="already open"):
            Session(self.here.path)
        self.session.save()

    @rule(back=st.integers(0, 8), edited=st.booleans(), closed=st.booleans())
    def save_a_copy_over_it(self, back, edited, closed):
        """The newest copy with an edit is a plain hand edit."""
        copy = self.copies[max(0, len(self.copies) - 1 - back)]
        copy += f'\n[[bestiary]]\nname = "Kind {next(self.numbers)};"\n'.encode() * edited
        self.here.has_lost_records |= state_in(copy) not in self.here.seen
        self.outside(lambda: self.here.path.write_bytes(copy), closed)
        self.look()

    @rule(content=st.sampled_from([b"", b"[[[", b"format = 1\n[[party]]\nmax_hp = 'lots'"]))
    def spoil_the_file(self, content):
        typo = f"Kind {next(self.numbers)};".encode() * bool(content)
        self.outside(lambda: self.here.path.write_bytes(content + b"\n# " + typo if typo else b""), closed=False)
        self.here.is_broken = True

    @precondition(lambda self: latest.all_of(self.session.store.places))
    @rule(content=st.sampled_from([None, b"", b"[[["]))
    def lose_the_file_between_launches(self, content):
        def lose_and_restore():
            self.here.path.unlink() if content is None else self.here.path.write_bytes(content)
            campaigns.prepare_to_restore(self.here.path, "latest")

        self.outside(lose_and_restore, closed=True)
        self.look()

    @precondition(lambda self: not self.here.is_broken or self.session.store.stamp.state.encode() == self.here.state)
    @rule(which=st.sampled_from(["latest", "latest", "both", "this", "1", "2", "4"]))
    def restore(self, which):
        here, line, behind = self.here, f"restore {which}", self.session.behind
        left, typed, edit = here.state, here.path.read_bytes(), () if here.is_broken else self.holds_an_edit()
        try:
            result = self.session.type(line)
        except (Illegal, FileProblem):
            assert here.is_broken or line not in behind
            here.is_broken = self.session.blocked
            return
        here.edits |= set(re.findall(rb"Kind [0-9]+;", typed)) if here.is_broken else set()
        if hasattr(result, "revision"):
            parents = (one.encode() for one in self.session.store.stamp.parents.split())
            parent = next((one for one in parents if one in self.lines), b"")
            self.saved(parent, *edit * (parent == left), line)
            assert left in self.lineage[parent]
        self.look()
        if which == "both":
            assert set(re.findall(rb"Kind [0-9]+;", typed)[-1:]) <= set(re.findall(rb"Kind [0-9]+;", self.copies[-1]))
        if which == "this":
            here.undecided = {here.state}
        elif left not in self.lineage[here.state]:
            here.undecided -= self.lineage[left]

    @rule()
    def many_backups(self):
        for _ in range(6):
            raw = b"%s# %d\n" % (CAMPAIGN.encode(), next(self.numbers))
            backups.take(self.session.store.places, raw, self.session.clock())

    @invariant()
    def the_log_is_that_of_the_state_in_force(self):
        lines = self.lines[self.here.state]
        entries = [one for one in self.session.entries() if one.revision <= len(lines)]
        assert [one.line for one in entries] == [lines[one.revision - 1] for one in entries]
        assert len(entries) == len(lines) or self.here.has_lost_records
        if "log lacks" in self.session.behind:
            assert len(entries) < len(lines)
        else:
            assert len(lines) == (entries[0].revision if entries else 0)
        assert lines_of(self.session.store.log)[len(entries) :] in ((), ("hand edit",))
        assert bool(self.session.trouble) == self.here.is_broken

    @invariant()
    def all_that_was_played_or_typed_is_kept(self):
        kept = self.here.kept()
        assert self.here.seen <= {b""}.union(*(self.lineage.get(state_in(raw), ()) for raw in kept))
        assert [edit for edit in self.here.edits if not any(edit in raw for raw in kept)] == []

    @invariant()
    def a_warning_stands_if_and_only_if_play_is_lacking(self):
        lineage = self.lineage[self.here.state]
        if self.here.undecided - lineage:
            assert "behind" in self.session.behind
        if self.lines.keys() <= lineage:
            assert "behind" not in self.session.behind


TestInterference = Interference.TestCase
SHARE = 20 if os.name == "nt" else 3  # under Wine, each look at a file is many times slower
TestInterference.settings = settings(max_examples=settings().max_examples // SHARE, stateful_step_count=30)
