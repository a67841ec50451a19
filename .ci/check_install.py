"""Play a first launch of an installed mazectl, from an empty folder: check_install.py PROGRAM"""

import os
import re
import sys
import tempfile

from tests.support.terminal import ENTER, QUIT, Terminal, environment
from tests.support.web import ask, state_at
from tui.web.site import STATIC

with tempfile.TemporaryDirectory() as home:
    os.chdir(home)
    with Terminal([sys.argv[1]], env=environment(PYTHONPATH="", HOME=home, XDG_DATA_HOME=home)) as app:
        app.wait_for("╭─ Party", "Iglacia")  # the styles and the sample
        app.send(ENTER).wait_for("▶Obsidian Door")  # the map
        app.send("go gatehouse anyway" + ENTER * 2).wait_for("Round 1", "Gorville")  # the bestiary
        app.send("forecast" + ENTER).wait_for("party wins")  # the workers
        app.send("serve port 0" + ENTER).wait_for("http://", "▀", "serve off")  # the server, and its QR code
        url = re.search(r"http://\S+/", app.text)[0]
        assert state_at(url)["round"] == 1
        for file in STATIC.iterdir():  # the page
            assert ask(url + file.name.removesuffix("index.html"))[::2] == (200, file.read_bytes()), file.name
        assert app.send(QUIT).wait_for_exit() == 0
print(f"{sys.argv[1]} plays")
