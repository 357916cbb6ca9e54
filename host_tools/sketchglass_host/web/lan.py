"""Phones on the local network: which address to listen on, and the links that let them in."""

import io
import ipaddress
import secrets
from collections.abc import Iterable

import ifaddr
import segno

from sketchglass_host.errors import UserError

# In the order in which a home's Wi-Fi is likely to use them.
_PRIVATE = [ipaddress.ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
# Containers, virtual machines and VPNs have private addresses too, which no phone can reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "bridge", "tun", "utun", "wg")
_VIRTUAL_WORDS = ("virtual", "vpn", "tunnel")


def choose_address(adapters: Iterable[ifaddr.Adapter]) -> str:
    """The likeliest address of this PC on a home network. Never a public one."""
    found = []
    for adapter in adapters:
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL) or any(word in name for word in _VIRTUAL_WORDS)
        for address in (ip.ip for ip in adapter.ips if isinstance(ip.ip, str)):
            for rank, network in enumerate(_PRIVATE):
                if ipaddress.ip_address(address) in network:
                    found.append((virtual, rank, address))
    if not found:
        raise UserError(
            "This PC has no address on a private network. "
            "Join the phone's Wi-Fi, or name an address with --lan-address."
        )
    return min(found)[2]


def listening_address(chosen: str | None) -> str:
    if chosen is None:
        return choose_address(ifaddr.get_adapters())
    try:
        address = ipaddress.IPv4Address(chosen)
    except ValueError:
        address = None
    if address is None or address.is_unspecified or address.is_multicast:
        raise UserError(
            f"{chosen!r} cannot go into a phone's link. "
            "Give --lan-address one of this PC's own IPv4 addresses, such as 192.168.1.20."
        )
    return str(address)


def new_token() -> str:
    return secrets.token_urlsafe(16)


def is_token(offered: str, token: str) -> bool:
    return secrets.compare_digest(offered.encode(errors="replace"), token.encode())


def qr_for_page(link: str) -> str:
    return str(segno.make_qr(link).svg_data_uri(border=3, dark="#14162b", light="#fff"))


def qr_for_terminal(link: str, encoding: str) -> str:
    """A QR code as text. It is always black on white, since some cameras reject a negative."""
    compact = encoding.lower().replace("-", "") == "utf8"
    text = io.StringIO()
    segno.make_qr(link).terminal(out=text, compact=compact, border=2)
    return "".join(f"\x1b[97;40m{line}\x1b[0m\n" for line in text.getvalue().splitlines())
