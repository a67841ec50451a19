import subprocess
import sys
import tomllib

import pytest
import tomli
from hypothesis import given
from hypothesis import strategies as st

from engine.files.document import Document
from engine.files.older_toml import as_toml_1_0
from engine.files.source import commented_lines
from tests.support.fixtures import FORMAT_1
from tests.support.table import Table
from tests.support.terminal import environment

NEWER = r"""
starts = 19:30
[[party]]
name = "Zo\xeb"
weapons = [{
    name = "bow",  # a gift
    "\e" = "\e[1m",
}, "mace"]

[[party]]
name = "Bob"
"""


@pytest.mark.parametrize(
    ("newer", "older"),
    [
        ("a = { b = 1, }", "a = { b = 1 }"),
        (
            "a = {\n  b = 1, # why\n  c = [\n 2,\n ],\n} # end",
            "# was: b = 1, # why\na = { b = 1, c = [\n 2,\n ] } # end",
        ),
        (r'a = "\e \x41 \\e \\\x41"', r'a = "\u001b \u0041 \\e \\\u0041"'),
        ("a = [07:32, 1979-05-27 07:32-07:00]", "a = [07:32:00, 1979-05-27 07:32:00-07:00]"),
        (r"a = '\e 07:32 {,}' # \e 07:32", r"a = '\e 07:32 {,}' # \e 07:32"),
    ],
)
def test_only_what_is_new_is_respelled(newer, older):
    assert as_toml_1_0(newer) == older


def test_1_0_is_left_as_it_is():
    text = FORMAT_1.read_text(encoding="utf-8")
    assert as_toml_1_0(text) == text


GAP = st.sampled_from(["", " ", "\n", "\n\n  ", " # it's {\n", "\n# ],\n"])
SCALARS = ["1", "07:32", "07:32:01.5", "1979-05-27T07:32+01:00", r'"\e\x7f#"', '"""\n#\\x41\\\n ,"""', "'''\n\\e}'''"]


@st.composite
def bracketed(draw, values):
    opening, closing = draw(st.sampled_from(["[]", "{}"]))
    items = [f"k{at} = " * (opening == "{") + one for at, one in enumerate(draw(st.lists(values, max_size=3)))]
    body = ",".join(draw(GAP) + item + draw(GAP) for item in items)
    return opening + body + ("," if items and draw(st.booleans()) else "") + draw(GAP) + closing


@given(st.recursive(st.sampled_from(SCALARS), bracketed, max_leaves=6))
def test_any_1_1_says_the_same_in_1_0_and_keeps_its_comments(value):
    newer = f"[t]\na = {value}\nb = 2\n"
    older = as_toml_1_0(newer)
    assert tomllib.loads(older) == tomli.loads(newer)
    assert len(list(commented_lines(older))) == len(list(commented_lines(newer)))


@pytest.mark.parametrize("line", ["note x", "damage zoe 1", "damage bob 1", "set zoe weapons mace, bow"])
def test_a_save_is_1_0_even_where_play_changed_nothing(line):
    document, campaign = Document(NEWER.encode()), Table(NEWER).do(line).campaign
    text = document.bytes_for(campaign, document.stamp).decode()
    assert {"name": "bow", "\x1b": "\x1b[1m"} in tomllib.loads(text)["party"][0]["weapons"]
    assert ("# a gift" in text, Document(text.encode()).campaign) == (True, campaign)


@pytest.mark.skipif(sys.version_info >= (3, 15), reason="its tomllib cannot tell 1.0 from 1.1")
def test_a_blow_in_a_1_0_file_loads_no_other_parser(path):
    path.write_text("[[party]]\nname = 'Di' # ours\nnotes = '''\na\nb'''\n", encoding="utf-8")
    script = "import sys; from tui.cli import main; sys.exit(main() or bool({'tomli', 'tomlkit'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script, "run", path, "damage di 1"], env=environment()).returncode == 0
