"""Links, ports and addresses. Any address but loopback is tried with made-up interfaces, and is never bound."""

import errno
import os
import re
import socket
import stat
from contextlib import ExitStack, nullcontext
from types import SimpleNamespace

import ifaddr
import psutil
import pytest

from engine.common.errors import MazeError
from tests.support.web import Stream, free_port, served, state_at
from tui.state.phones import ServeOptions
from tui.state.settings import data_folder
from tui.web import addresses, links, listening

WIFI, CABLE = ("wlp3s0", "192.168.1.23", 24), ("eth0", "10.0.0.5", 8)
DOCKER, VPN, PUBLIC = ("docker0", "172.17.0.1", 16), ("tun0", "10.8.0.2", 24), ("eth1", "93.184.216.34", 24)


def invitation(path, **options):
    opened = listening.listen(ServeOptions(path, **options), "--port N")
    opened.listener.close()
    return opened.invitation


@pytest.fixture
def network(monkeypatch):
    """Sets the interfaces, and gives the addresses that would have been bound."""
    bound = []

    def bind(address, port):
        bound.append(str(address))
        return SimpleNamespace(getsockname=lambda: (address, port), close=lambda: None)

    def having(*interfaces, down=()):
        known = [("lo", "127.0.0.1", 8), ("en5", "169.254.3.4", 16), ("en5", ("fe80::1", 0, 2), 64), *interfaces]
        # On Windows, the connection's name is not the adapter's.
        adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, bits, f"to {name}")]) for name, ip, bits in known]
        statuses = {f"to {name}": SimpleNamespace(isup=name not in down) for name, _, _ in known}
        monkeypatch.setattr(psutil, "net_if_stats", lambda: statuses)
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        return bound

    monkeypatch.setattr(listening, "bind", bind)
    monkeypatch.setattr(addresses.platform, "release", lambda: "6.8.0")
    for name in ("socket", "getaddrinfo", "gethostbyname"):
        monkeypatch.delattr(socket, name)
    return having


def test_it_is_loopback_unless_asked(path, network):
    bound = network(WIFI)
    made = invitation(path)
    assert re.fullmatch(r"http://127\.0\.0\.1:8420/[\w-]{22}/", made.url)
    assert (bound, made.audience, made.is_local) == (["127.0.0.1"], "Only this computer can open it.", True)


@pytest.mark.parametrize(
    ("interfaces", "chosen", "others"),
    [
        ([DOCKER, VPN, WIFI], "192.168.1.23", ()),
        ([CABLE, WIFI], "192.168.1.23", ("10.0.0.5 (eth0)",)),
        ([("Hyper-V Virtual Ethernet Adapter", "192.168.80.1", 20), CABLE], "10.0.0.5", ()),
        ([PUBLIC, CABLE], "10.0.0.5", ()),
        ([("VirtualBox Host-Only", "192.168.56.1", 24), ("Intel(R) Wi-Fi 6", "172.20.10.2", 28)], "172.20.10.2", ()),
        ([("bridge100", "192.168.64.1", 24), ("utun3", "10.1.1.1", 32), ("en0", "10.0.1.7", 24)], "10.0.1.7", ()),
    ],
)
def test_lan_is_the_rooms_network_and_no_other(path, network, interfaces, chosen, others):
    bound = network(*interfaces)
    made = invitation(path, host="lan")
    assert (bound, made.url.startswith(f"http://{chosen}:"), made.other_addresses) == ([chosen], True, others)


@pytest.mark.parametrize("host", ["lan", "0.0.0.0"])
def test_a_disconnected_adapter_is_never_linked_to(path, network, host):
    network(("Intel(R) Wi-Fi 6", "192.168.1.23", 24), CABLE, down=["Intel(R) Wi-Fi 6"])
    made = invitation(path, host=host)
    assert (made.url.startswith("http://10.0.0.5:"), made.other_addresses) == (True, ())


@pytest.mark.parametrize("mode", [b"nat\n", b"mirrored\n", None])
def test_wsl_2_is_refused_unless_it_shares_the_real_network(path, network, monkeypatch, mode):
    def wslinfo(*_, **__):
        if mode is None:
            raise FileNotFoundError
        return mode

    bound = network(("eth0", "172.28.3.4", 20))
    monkeypatch.setattr(addresses.platform, "release", lambda: "5.15.153.1-microsoft-standard-WSL2")
    monkeypatch.setattr(addresses.subprocess, "check_output", wslinfo)
    is_shared = mode == b"mirrored\n"
    with nullcontext() if is_shared else pytest.raises(MazeError, match="networkingMode=mirrored"):
        invitation(path, host="lan")
    assert bound == ["172.28.3.4"] * is_shared


@pytest.mark.parametrize("interfaces", [[], [DOCKER], [PUBLIC, VPN]])
def test_with_no_such_network_it_is_refused(path, network, interfaces):
    bound = network(*interfaces)
    with pytest.raises(MazeError, match="on no private network") as refusal:
        invitation(path, host="lan")
    assert (bound, [ip for _, ip, _ in interfaces if ip not in str(refusal.value)]) == ([], [])


@pytest.mark.parametrize(
    ("host", "linked", "audience"),
    [
        ("lan", "192.168.1.23", "Anyone on the network 192.168.1.0/24 (wlp3s0)"),
        ("10.8.0.2", "10.8.0.2", "Anyone on the network 10.8.0.0/24 (tun0)"),
        ("0.0.0.0", "192.168.1.23", "every network that this computer is on"),
        ("93.184.216.34", "93.184.216.34", "anyone on the internet"),
        ("localhost", "127.0.0.1", "Only this computer"),
        ("::1", "[::1]", "Only this computer"),
    ],
)
def test_it_says_who_can_reach_it(path, network, host, linked, audience):
    network(PUBLIC, VPN, WIFI)
    made = invitation(path, host=host)
    assert (made.url.startswith(f"http://{linked}:8420/"), audience in made.audience) == (True, True)


@pytest.mark.parametrize("host", ["", "0", "table.local", "192.168.1", "127.0.0.1:80"])
def test_a_host_that_is_no_address_is_not_looked_up(path, network, host):
    with pytest.raises(MazeError, match="is not an address"):
        invitation(path, host=host)


@pytest.mark.parametrize(
    ("number", "message"), [(errno.EADDRNOTAVAIL, "not one of this computer's"), (errno.EACCES, "Port 80 .* Denied")]
)
def test_a_failure_to_bind_names_its_cause(path, network, monkeypatch, number, message):
    def bind(*_):
        raise OSError(number, "Denied")

    network(WIFI)
    monkeypatch.setattr(listening, "bind", bind)
    with pytest.raises(MazeError, match=message):
        invitation(path, host="192.168.1.99", port=80)


def test_a_link_lasts_until_a_new_one_is_asked_for(path, sample, network, monkeypatch):
    first = invitation(path, port=9000).url
    monkeypatch.chdir(path.parent)
    assert invitation(path.relative_to(path.parent)).url == first
    renewed = invitation(path, new_link=True).url
    assert (renewed != first, ":9000/" in renewed, invitation(path).url) == (True, True, renewed)
    assert invitation(sample, port=9000).url != renewed


def test_a_first_link_finds_a_free_port_and_then_keeps_to_it(path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(listening, "FIRST_PORTS", [taken.getsockname()[1], port := free_port()])
        first = invitation(path).url
    assert (f":{port}/" in first, invitation(path, port=0).url != first, invitation(path).url) == (True, True, first)
    with socket.create_server(("127.0.0.1", port)), pytest.raises(MazeError, match=f"Port {port} is already in use"):
        invitation(path, new_link=True)
    assert invitation(path).url == first


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_only_its_owner_can_read_the_token(path):
    token, file = invitation(path, port=0).url.split("/")[-2], links.file_for(path)
    assert (token in file.read_text(encoding="utf-8"), file.is_relative_to(data_folder())) == (True, True)
    assert [stat.S_IMODE(one.stat().st_mode) for one in (file, file.parent)] == [0o600, 0o700]


@pytest.mark.parametrize("text", ["", "token = ", 'token = ""', 'token = "short"', f'token = "{"a/" * 11}"'])
def test_a_damaged_link_is_made_anew(path, text):
    invitation(path, port=0)
    links.file_for(path).write_text(text, encoding="utf-8")
    assert re.fullmatch(r"http://[\d.:]+/[\w-]{22}/", invitation(path, port=0).url)


def test_a_link_that_cannot_be_kept_says_so(path):
    links.file_for(path).parent.touch()
    assert "for this time only" in invitation(path, port=0).warning


def test_a_restart_gets_its_port_back_while_a_phone_still_holds_on(path):
    with ExitStack() as phones:
        with served(path, port := free_port()) as url:
            phones.enter_context(Stream(url)).state()
        with served(path, port) as again:
            assert (again, state_at(again)["name"]) == (url, "Test Maze")
