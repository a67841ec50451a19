import subprocess
import sys

import pytest
import tomli

from engine.files.document import Document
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
    "line", ["note x", "damage zoe 1", "damage bob 1", "set zoe weapons mace, bow", "give zoe rope"]
)
def test_toml_1_1_is_played_and_keeps_its_comments(line):
    document, campaign = Document(NEWER.encode()), Table(NEWER).do(line).campaign
    text = document.bytes_for(campaign, document.stamp).decode()
    assert {"name": "bow", "\x1b": "\x1b[1m"} in tomli.loads(text)["party"][0]["weapons"]
    assert ("# a gift" in text, Document(text.encode()).campaign) == (True, campaign)


def test_a_blow_loads_no_library_that_few_files_need(path):
    path.write_text("[[party]]\nname = 'Dí' # ours\nnotes = '''\na\nb'''\n", encoding="utf-8")
    rare = {"tomlkit", "chardet", "openpyxl", "odfdo"}
    script = f"import sys; from tui.cli import main; sys.exit(main() or bool({rare} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script, "run", path, "damage di 1"], env=environment()).returncode == 0
