"""The real program in a real Windows console."""

import os
import re

import pytest

from tests.support.console import typed_in_a_console
from tests.support.terminal import QUIT

pytestmark = pytest.mark.skipif(os.name != "nt", reason="needs a Windows console")
DRAGON = ["\ud83d", "\udc09"]  # as Windows sends it, in two halves


def test_input_types_the_same_a_character_at_a_time(path, mazectl):
    pieces = [*"\x1b[200~note pasted 龍\x1b[201~\r", *"note arow\x1b[D\x1b\0[Dr\r", "note ", *DRAGON, "\r"]
    pieces += ["oops\x1bnote half" + DRAGON[0] + " gone\r", QUIT]
    assert typed_in_a_console(pieces, path) == 0
    assert re.findall(r"Note: (.*)", mazectl("recap", path)[1]) == ["pasted 龍", "arrow", "🐉", "half gone"]


def test_watch_outlives_half_a_character(path):
    assert typed_in_a_console([DRAGON[1], DRAGON[0], "q"], "watch", path) == 0
