"""A child runs its parent's code, whatever else lies about."""

import os
import shutil
import subprocess
import sys

from tests.support.terminal import PATIENCE, ROOT

PARENT = """
import sys
sys.path.append(sys.argv[1])  # as an editable install does
from engine.common.children import Child
with Child("engine.probe") as child:
    child.send("ping")
    print(child.receive(), child.receive())
"""
PROBE = """
import random
from engine.common.children import receive_from_parent, send_to_parent
def main():
    send_to_parent(random.choice([receive_from_parent()]))
"""


def test_no_stray_file_in_the_clone_or_the_current_folder_is_imported(tmp_path):
    clone, current = tmp_path / "clone", tmp_path / "current"
    (clone / "engine/common").mkdir(parents=True)
    (current / "engine").mkdir(parents=True)
    for name in ("engine/__init__.py", "engine/common/children.py"):
        shutil.copy(ROOT / name, clone / name)
    (clone / "engine/probe.py").write_text(PROBE)
    for stray in (clone / "random.py", current / "random.py", current / "engine/__init__.py"):
        stray.write_text("raise SystemExit")
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    # With -S the parent finds the clone alone. The child can also see any installed mazectl, which has no probe.
    command = [sys.executable, "-P", "-S", "-c", PARENT, clone]
    done = subprocess.run(command, cwd=current, env=env, input="", capture_output=True, text=True, timeout=PATIENCE)
    assert (done.stdout.split(), done.stderr) == (["ping", "None"], "")
