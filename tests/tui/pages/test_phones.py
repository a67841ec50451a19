"""The link's page, photographed and scanned."""

import pytest
import zxingcpp
from PIL import Image, ImageDraw

from tests.support.pictures import drive, play, text_on
from tui.app.play_app import PlayApp
from tui.state import phones

LONGEST = "http://192.168.100.200:65535/mAw-AdeKBAp3jHg8j8fF7w/"
CELL = 8, 17  # pixels, and like a real font's not quite one to two
HALVES = {"▀": (0, 0.5), "▄": (0.5, 1), "█": (0, 1)}


@pytest.fixture(autouse=True)
def no_server(screen, monkeypatch):
    audience = "Anyone on the network 192.168.100.0/24 (wlp3s0) can open it, if they have the link."
    invitation = phones.Invitation(LONGEST, audience, False, ("10.0.0.5 (eth0)",))
    screen.phones.serving = phones.Serving(phones.ServeOptions(screen.session.path), invitation, None)
    monkeypatch.setattr(screen.phones, "lost", lambda: "")


def photograph(app):
    """Each cell's background and block, in the terminal's own colours where it is given none."""
    (wide, tall), light = CELL, app.look.light
    picture = Image.new("RGB", (app.size.width * wide, app.size.height * tall))
    for y, strip in enumerate(app.screen._compositor.render_strips()):
        for x, (character, style) in enumerate((one, segment.style) for segment in strip for one in segment.text):
            ink = style.color.get_truecolor().hex if style.color else "black" if light else "silver"
            paper = style.bgcolor.get_truecolor().hex if style.bgcolor else "white" if light else "black"
            ink, paper = (paper, ink) if style.reverse else (ink, paper)
            for colour, (top, foot) in [(paper, (0, 1)), *([(ink, HALVES[character])] if character in HALVES else [])]:
                box = x * wide, (y + top) * tall, (x + 1) * wide - 1, (y + foot) * tall - 1
                ImageDraw.Draw(picture).rectangle(box, colour)
    return picture


def scanned(screen, script, size=(80, 24)):
    """What a phone reads, if it knows only dark on light, and the text on the screen."""

    async def steps(pilot):
        await play(pilot, script)
        codes = zxingcpp.read_barcodes(photograph(pilot.app), zxingcpp.BarcodeFormat.QRCode, try_invert=False)
        return [code.text for code in codes], text_on(pilot.app)

    return drive(PlayApp(screen), steps, size)


@pytest.mark.parametrize("colours", ["", "NO_COLOR"])
@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize(
    ("script", "size", "is_ascii"),
    [
        ("serve;", (80, 24), False),
        ("symbols ascii;serve;<tab>", (80, 24), False),
        ("symbols ascii;serve;", (80, 40), True),
        ("symbols ascii;serve;", (120, 40), True),
    ],
)
def test_it_fits_and_scans(screen, monkeypatch, colours, theme, script, size, is_ascii):
    if colours:
        monkeypatch.setenv(colours, "1")
    codes, text = scanned(screen, f"theme {theme};{script}", size)
    assert (codes, LONGEST in text, text.isascii()) == ([LONGEST], True, is_ascii)
    assert size == (80, 40) or ("192.168.100.0/24" in text and "serve off" in text)


@pytest.mark.parametrize(
    ("script", "size", "advice"),
    [("symbols ascii;serve;", (80, 24), "Tab shows the QR code"), ("serve;", (70, 20), "needs 4 more lines")],
)
def test_a_code_that_does_not_fit_is_not_cut_short(screen, script, size, advice):
    codes, text = scanned(screen, script, size)
    assert (codes, "▀" in text, LONGEST in text, advice in text) == ([], False, True, True)
