"""Which address to listen on, and who can then reach it. Only the interfaces are read: nothing is sent or looked up."""

import platform
import re
import subprocess
from ipaddress import IPv4Address, IPv4Interface, IPv6Address, ip_address, ip_network
from typing import NamedTuple

import ifaddr

from engine.common.errors import MazeError
from engine.common.text import brief, listed
from tui.state.phones import LAN, LOOPBACK

Address = IPv4Address | IPv6Address

_PRIVATE = tuple(map(ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))  # the likeliest Wi-Fi first
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|^en0$", re.IGNORECASE)
_NOT_THE_ROOM = re.compile(  # containers, virtual machines and VPNs
    r"^(lo\d*$|docker|podman|cni|lx[cd]|br-|bridge\d|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|vpn|tunnel|tailscale|zerotier|wireguard",
    re.IGNORECASE,
)


class Interface(NamedTuple):
    name: str
    on: IPv4Interface

    def __str__(self) -> str:
        return f"{self.on.ip} ({self.name})"

    @property
    def is_the_rooms(self) -> bool:
        return any(self.on.ip in one for one in _PRIVATE) and not _NOT_THE_ROOM.search(self.name)


class Reach(NamedTuple):
    listen_on: Address
    link_to: Address
    audience: str  # a sentence
    others: tuple[str, ...] = ()  # addresses to try if that one is not the room's


def reach_of(host: str) -> Reach:
    if host.lower() == LAN:
        return _the_rooms()
    try:
        address = ip_address(LOOPBACK if host.lower() == "localhost" else host.removeprefix("[").removesuffix("]"))
    except ValueError:
        raise MazeError(
            f'"{brief(host)}" is not an address. Give one of this computer\'s, such as 192.168.1.20, or {LAN}.'
        ) from None
    if address.is_loopback:
        return Reach(address, address, "Only this computer can open it.")
    known = _interfaces()
    if address.is_unspecified:
        link_to = known[0].on.ip if known else ip_address(LOOPBACK)
        everyone = "Anyone with the link can open it, from every network that this computer is on."
        return Reach(address, link_to, everyone, tuple(map(str, known[1:])))
    return Reach(address, address, _audience(address, next((one for one in known if one.on.ip == address), None)))


def _the_rooms() -> Reach:
    if _is_behind_wsl():
        raise MazeError(
            "WSL 2 has a network of its own, which no phone can reach. "
            "Run mazectl in Windows itself, or set networkingMode=mirrored in .wslconfig."
        )
    known = _interfaces()
    if not (known and known[0].is_the_rooms):
        choice = f" To use {listed(map(str, known), 'or')} even so, give it as the host." if known else ""
        raise MazeError(f"This computer is on no private network. Join the room's Wi-Fi, or a phone's hotspot.{choice}")
    best = known[0]
    others = tuple(str(one) for one in known[1:] if one.is_the_rooms)
    return Reach(best.on.ip, best.on.ip, _audience(best.on.ip, best), others)


def _is_behind_wsl() -> bool:
    """Its adapter is called eth0 and has a private address, just as a real one would."""
    if "microsoft-standard" not in platform.release():
        return False
    try:
        mode = subprocess.check_output(["wslinfo", "--networking-mode"], stdin=subprocess.DEVNULL, timeout=5)
    except (OSError, subprocess.SubprocessError):  # a WSL from before there was a choice
        return True
    return mode.strip() not in (b"mirrored", b"bridged")


def _disconnected() -> set[str]:
    """Such an adapter can keep its last address, and ifaddr does not tell."""
    import psutil  # slow to load, and loopback does without

    return {name for name, status in psutil.net_if_stats().items() if not status.isup}


def _audience(address: Address, interface: Interface | None) -> str:
    if address.is_global:
        return "This is a public address: anyone on the internet with the link may be able to open it."
    network = f"{interface.on.network} ({interface.name})" if interface else f"of {address}"
    return f"Anyone on the network {network} can open it, if they have the link."


def _interfaces() -> list[Interface]:
    """The likeliest to be the room's comes first, and the order does not depend on the system's."""
    disconnected = _disconnected()
    found = [
        Interface(adapter.nice_name, IPv4Interface((one.ip, one.network_prefix)))
        for adapter in ifaddr.get_adapters()
        for one in adapter.ips
        if one.is_IPv4 and one.nice_name not in disconnected
    ]
    return sorted((one for one in found if not (one.on.is_loopback or one.on.is_link_local)), key=_unlikeliness)


def _unlikeliness(one: Interface) -> tuple[bool, bool, list[bool], IPv4Address]:
    return not one.is_the_rooms, not _WIRELESS.search(one.name), [one.on.ip not in n for n in _PRIVATE], one.on.ip
