"""Play a first launch of an installed mazectl, from an empty folder: check_install.py PROGRAM"""

import os
import sys
import tempfile

from tests.support.terminal import ENTER, QUIT, Terminal, environment

with tempfile.TemporaryDirectory() as home:
    os.chdir(home)
    with Terminal([sys.argv[1]], env=environment(PYTHONPATH="", HOME=home, XDG_DATA_HOME=home)) as app:
        app.wait_for("╭─ Party", "Iglacia")  # the styles and the sample
        app.send(ENTER).wait_for("▶Obsidian Door")  # the map
        app.send("go gatehouse anyway" + ENTER * 2).wait_for("Round 1", "Gorville")  # the bestiary
        app.send("forecast" + ENTER).wait_for("party wins")  # the workers
        assert app.send(QUIT).wait_for_exit() == 0
print(f"{sys.argv[1]} plays")
