"""The Chromium that is on PATH, driven by Playwright and kept off the network."""

import shutil
from contextlib import contextmanager
from importlib.util import find_spec

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PROGRAM = next(filter(None, map(shutil.which, _NAMES)), None)


def what_is_missing():
    lacking = ["Chromium on PATH"] * (not PROGRAM) + ['pip install -e ".[browser]"'] * (not find_spec("playwright"))
    return " and ".join(lacking)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=PROGRAM, args=_QUIET)
