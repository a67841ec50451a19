"""The Chromium that is on PATH, driven by Playwright and kept off the network."""

import os
import shutil
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.support.terminal import PATIENCE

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
SIZES = {"phone": (360, 740), "tablet": (800, 1100), "small television": (1280, 720), "television": (1920, 1080)}
# The least contrast between any text that shows and what is behind it, by the WCAG's formula.
LEAST_CONTRAST = """() => {
  const parts = (colour) => colour.match(/[\\d.]+/g).map(Number);
  const linear = (part) => (part / 255 <= 0.04045 ? part / 255 / 12.92 : ((part / 255 + 0.055) / 1.055) ** 2.4);
  const light = ([r, g, b]) => 0.05 + 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
  const behind = (one) => {
    const colour = parts(getComputedStyle(one).backgroundColor);
    return colour[3] === 0 ? behind(one.parentElement) : colour;
  };
  const hasText = (one) => one.checkVisibility() && [...one.childNodes].some((node) => node.data?.trim());
  return Math.min(...[...document.querySelectorAll("body :not(svg *)")].filter(hasText).map((one) => {
    const ratio = light(parts(getComputedStyle(one).color)) / light(behind(one));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


def what_is_missing():
    lacking = ["Chromium on PATH"] * (not PROGRAM) + ['pip install -e ".[browser]"'] * (
        not all(map(find_spec, ("playwright", "pypdf")))
    )
    return " and ".join(lacking)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=PROGRAM, args=_QUIET)


def playwrights_expect():
    """A module that needs the browser calls this first, and is skipped if there is none."""
    if missing := what_is_missing():
        assert not os.environ.get("MAZECTL_REQUIRE_BROWSER"), f"The browser tests need {missing}."
        pytest.skip(f"the browser tests need {missing}", allow_module_level=True)
    from playwright.sync_api import expect

    expect.set_options(timeout=PATIENCE * 1000)
    return expect


def play(session, *lines):
    for line in lines:
        session.type(line)


def hero(page, name):
    return page.get_by_role("button", name=name, exact=True)


def region(page, name):
    return page.get_by_role("region", name=name, exact=True)


def photograph(page, name):
    if folder := os.environ.get("MAZECTL_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"), full_page=True, animations="disabled")
