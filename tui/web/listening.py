"""Opening the socket for a campaign's link."""

import errno
import socket
import sys
from typing import NamedTuple

from engine.common.errors import MazeError
from engine.common.writing import cause_of
from tui.state.phones import Invitation, ServeOptions
from tui.web import links
from tui.web.addresses import Address, reach_of

FIRST_PORTS = range(8420, 8440)  # for a link that has had none
_IN_USE = (errno.EADDRINUSE, 10048)  # and Windows's own numbers
_NOT_OURS = (errno.EADDRNOTAVAIL, 10049)


class Listening(NamedTuple):
    listener: socket.socket
    token: str
    invitation: Invitation


def listen(options: ServeOptions, port_option: str) -> Listening:
    """The link is changed only once the socket is open. `port_option` is how the user would name another port."""
    if options.port is not None and not 0 <= options.port <= 65535:
        raise MazeError(f"There is no port {options.port}. Give one up to 65535, or 0 for any that is free.")
    reach = reach_of(options.host)
    kept = links.load(options.campaign)
    link = (options.link_of and links.load(options.link_of)) or kept or links.Link(links.new_token())
    ports = [options.port] if options.port is not None else [link.port] if link.port else list(FIRST_PORTS)
    listener = _first_free(reach.listen_on, ports, port_option)
    port = listener.getsockname()[1]
    link = links.Link(links.new_token() if options.new_link else link.token, link.port if options.port == 0 else port)
    warning = ""
    try:
        if link != kept:
            links.keep(options.campaign, link)
    except OSError as error:
        where = links.file_for(options.campaign).parent
        warning = f"This link is for this time only, since {where} cannot be written: {cause_of(error)}."
    host = f"[{reach.link_to}]" if reach.link_to.version == 6 else reach.link_to
    url = f"http://{host}:{port}/{link.token}/"
    return Listening(
        listener, link.token, Invitation(url, reach.audience, reach.listen_on.is_loopback, reach.others, warning)
    )


def _first_free(address: Address, ports: list[int], port_option: str) -> socket.socket:
    for port in ports:
        try:
            return bind(address, port)
        except OSError as error:
            if error.errno in _NOT_OURS:
                raise MazeError(f"{address} is not one of this computer's addresses.") from None
            if error.errno not in _IN_USE:
                raise MazeError(f"Port {port} of {address} cannot be used: {cause_of(error)}.") from None
    raise MazeError(
        f"Port {ports[0]} is already in use, perhaps by another mazectl. "
        f"Stop that, or choose another port with {port_option}, which changes the link."
    )


def bind(address: Address, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if address.version == 6 else socket.AF_INET)
    try:
        # A restart gets its port back at once, and no two servers share one. Windows does both unasked: there this
        # option would share the port, and SO_EXCLUSIVEADDRUSE would hold it until the last phone had let go.
        if sys.platform != "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        if address.version == 6 and address.is_unspecified:
            listener.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)  # its link has an IPv4 address
        listener.bind((str(address), port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener
