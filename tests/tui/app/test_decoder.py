"""Bytes to keys, with a clock that the test moves."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from tui.app.decoder import PASTE_DELAY, Decoder

SILENCE = None


def shown(message):
    match message:
        case events.Key():
            return message.character or f"<{message.key}>"
        case events.Paste():
            return f"<paste {message.text}>"
        case events.MouseEvent():
            return f"<{type(message).__name__} {message.x},{message.y}>"
    return f"<{type(message).__name__}>"


def decoded(*pieces):
    """There is a short pause after each piece, and a long one at each SILENCE."""
    now, messages = 0, []
    decoder = Decoder(lambda: now)
    for piece in pieces:
        messages += [] if piece is SILENCE else decoder.feed(piece)
        now += 2 * PASTE_DELAY if piece is SILENCE else 0.05
        messages += decoder.tick()
    return "".join(map(shown, messages))


MEANINGS = {
    # text
    "é龍🐉 ?".encode(): "é龍🐉 ?",
    b"\r\t\x7f\x08\x11\0": "<enter><tab><backspace><backspace><ctrl+q><ctrl+@>",
    b"caf\xe9\r": "café<enter>",
    b"caf\xe9": "café",
    b"\x93\x81\xff\xed\xa0\x80": "“ÿí\xa0€",
    # Escape and Alt
    b"\x1b": "<escape>",
    b"\x1b\x1b": "<escape><escape>",
    b"\x1ba1\r": "<escape>a1<enter>",
    b"\x1bOrc\x1bPardue\x1b_\x1b]x": "<escape>Orc<escape>Pardue<escape>_<escape>]x",
    b"\x1bO": "<escape>O",
    b"\x1b[\r": "<escape>[<enter>",
    b"\x1b\x1b[D\x1b\x1bOC\x1b\x1b[A\x1b\x1b[3~": "<alt+left><alt+right><alt+up><alt+delete>",
    b"\x1b\x1b\x1b[D": "<escape><alt+left>",
    b"\x1b\x1b[Z\x1b\x1b[<0;1;1M": "<escape><shift+tab><escape><MouseDown 0,0>",
    b"\x1b\x1b[200~a\x1b[201~": "<escape><paste a>",
    b"\x1b\x1bO": "<escape><escape>O",
    b"\x1b\x1b[3": "<escape>",
    b"\x1bOdds\x1bOak": "<ctrl+left><escape>Odds<ctrl+up><escape>Oak",
    b"\x1b\x7f\x1b\x7f": "<alt+backspace><alt+backspace>",
    b"\x1bb\x1bb\x1bf\r": "<alt+b><alt+b><alt+f><enter>",
    b"\x1bfind": "<alt+f><escape>find",
    # named keys
    b"\x1b[D\x1bOD\x1b[1;5D\x1b[1;3C": "<left><left><ctrl+left><alt+right>",
    b"\x1b[1~\x1b[H\x1b[3~\x1b[6~\x1b[Z": "<home><home><delete><pagedown><shift+tab>",
    b"\x1bOP\x1b[P\x1b[11~\x1b[[A": "<f1><f1><f1><f1>",
    b"\x1bOd\x1bOd\x1bOc\x1b[a\x1b[d": "<ctrl+left><ctrl+left><ctrl+right><shift+up><shift+left>",
    b"\x1bO5D\x1bO1;2A": "<ctrl+left><shift+up>",
    b"\x1b[27;5;122~": "<ctrl+z>",
    # pastes
    b"\x1b[200~a\r\x11\x1b[Ab\xe9\x1b[201~\r": "<paste a\r\x11\x1b[Abé><enter>",
    b"\x1b[200~a\x1b[201~\x1bx\x1b[200~b\x1b[201~": "<paste a><escape>x<paste b>",
    b"\x1b[200~lost\x1b[20\x11": "<paste lost><ctrl+q>",
    b"\x1b[201~x": "x",
    # the mouse
    b"\x1b[<0;100;5M\x1b[<0;100;5m\x1b[<35;9;9M": "<MouseDown 99,4>",
    b"\x1b[M \x84%\x1b[M#\x84%": "<MouseDown 99,4>",
    b"\x1b[M \xc3\xa9": "<MouseDown 162,136>",
    b"\x1b[32;100;5M": "<MouseDown 99,4>",
    b"\x1b[<64;1;1M\x1b[<69;1;1M": "<MouseScrollUp 0,0><MouseScrollDown 0,0>",
    b"\x1b[<0;-3;0M\x1b[M \0%": "",
    # replies and wrecks
    b"\x1b[?2026;2$y": "<TerminalSupportsSynchronizedOutput>",
    b"\x1b[?2026;0$y\x1b[I\x1b[O\x1b[?62;4c\x1b[12;40R\x1b[?29u\x1b[3$x": "x",
    b"\x1b]11;rgb:00/00/00\a\x1bP>|xterm\x1b\\\x1bP1+r4d\x1b\\x": "x",
    b"\x1b[1;\x11": "<ctrl+q>",
    b"\x1b[1;": "",
    # the kitty keyboard protocol
    b"\x1b[97;;97u\x1b[97;2;65u\x1b[97;65;65u\x1b[49:33;2;33u": "aAA!",
    b"\x1b[97u\x1b[97;2u\x1b[97;65u\x1b[97;66u\x1b[47:63;2u\x1b[32;2u": "aAAa? ",
    b"\x1b[27u\x1b[13;129u\x1b[9;2u\x1b[127;2u\x1b[1;193A": "<escape><enter><shift+tab><backspace><up>",
    b"\x1b[57358;65;65u\x1b[57441;2u\x1b[57360;129u\x1b[57428u": "",
    b"\x1b[57400;129u\x1b[57413u\x1b[57409;129;44u\x1b[57414u\x1b[57419u": "1+,<enter><up>",
    b"\x1b[97;1:1u\x1b[97;1:2u\x1b[97;1:3u\x1b[1;1:3A\x1b[3;1:2~": "aa<delete>",
    b"\x1b[122;5u\x1b[122;69u\x1b[122;5;122u\x1b[122;6u": "<ctrl+z><ctrl+z><ctrl+z><ctrl+shift+z>",
    b"\x1b[1103;5u\x1b[1103::122;5u\x1b[950;5u\x1b[1494::122;5u": "<ctrl+z>" * 4,
    b"\x1b[1103::122;;1103u\x1b[122::121;5u": "я<ctrl+z>",
    b"\x1b[98;3u\x1b[98;3;98u\x1b[97;3;229u\x1b[113;7;64u\x1b[113;9u": "<alt+b><alt+b>å@<super+q>",
    b"\x1b[0;;20320:22909:20320:22909:20320:22909:20320u": "你好你好你好你",
    b"\x1b[u\x1b[;;u\x1b[:::u\x1b[1114112u\x1b[55296u\x1b[0;;27:99999999u": "",
}
PARAMETER = st.sampled_from(["", "0", "1", "3", "27", "97", "1103", "55296", "57358", "1114112", "9" * 5000])
SEQUENCES = st.builds(
    lambda fields, ending: f"\x1b[{';'.join(map(':'.join, fields))}{ending}".encode(),
    st.lists(st.lists(PARAMETER, max_size=4), max_size=4),
    st.sampled_from("uuu~AMt"),
)
SCRAPS = st.sampled_from([b"\x1b", b"\x1b[", b"\x1bO", b"\x1b[M", b"\x1b]1", b"\x1b[200~", b"\x1b[201~", b"b"])
INPUT = st.lists(st.sampled_from(list(MEANINGS)) | SEQUENCES | SCRAPS | st.binary(max_size=4)).map(b"".join)


@pytest.mark.parametrize("data", MEANINGS, ids=ascii)
def test_what_it_means_whole_or_split_at_any_byte(data):
    for at in range(len(data)):
        assert decoded(data[:at], data[at:], SILENCE) == MEANINGS[data]
    assert decoded(*(bytes([byte]) for byte in data), SILENCE) == MEANINGS[data]


@given(INPUT, st.data())
def test_any_input_types_the_same_however_it_is_split(data, choose):
    cuts = sorted(choose.draw(st.sets(st.integers(0, len(data)), max_size=20)) | {0, len(data)})
    assert decoded(*(data[start:end] for start, end in pairwise(cuts)), SILENCE) == decoded(data, SILENCE)


@given(INPUT)
def test_the_keyboard_works_after_any_input(data):
    assert decoded(data, SILENCE, b"ok\r") == decoded(data, SILENCE) + "ok<enter>"


@pytest.mark.parametrize(
    "data",
    [b"a", b"\r", b"\x1b[A", b"\x1b[27u", b"\x1bb", b"\x1bOd", b"\x1b\x1b[D", b"\x1b\x7f", "龍".encode()],
    ids=ascii,
)
def test_a_whole_key_never_waits(data):
    assert len(Decoder().feed(data)) == 1


def test_a_silence_keeps_keys_apart():
    assert decoded(b"\x1b", SILENCE, b"[A", b"\x1bb", SILENCE, b"x") == "<escape>[A<alt+b>x"
    assert decoded(b"\x1b", SILENCE, b"\x1b[D", b"\x1bOd", SILENCE, b"x") == "<escape><left><ctrl+left>x"
