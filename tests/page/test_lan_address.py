import re

import pytest
import segno
from ifaddr import IP, Adapter

from sketchglass_host.errors import UserError
from sketchglass_host.web import lan


def adapters(addresses):
    return [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in addresses.items()]


@pytest.mark.parametrize(
    "addresses",
    [
        {"lo": "127.0.0.1", "docker0": "172.17.0.1", "virbr0": "192.168.122.1", "wifi": "10.0.0.7"},
        {"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1", "wifi": "192.168.178.20"},
        {"utun3": "10.8.0.2", "en1": ("fe80::1", 0, 1), "wifi": "172.20.10.2"},
    ],
)
def test_the_home_network_is_chosen(addresses):
    assert lan.choose_address(adapters(addresses)) == addresses["wifi"]


def test_a_public_address_is_never_chosen():
    with pytest.raises(UserError, match="--lan-address"):
        lan.choose_address(adapters({"lo": "127.0.0.1", "eth0": "203.0.113.5"}))


@pytest.mark.parametrize("address", ["0.0.0.0", "::", "my-laptop", "", "224.0.0.1"])
def test_an_address_that_no_phone_can_open_is_refused(address):
    with pytest.raises(UserError, match="own IPv4 addresses"):
        lan.listening_address(address)


def test_the_terminal_code_is_dark_on_light():
    link = "http://127.0.0.1:1234/token/"
    text = lan.qr_for_terminal(link, "UTF-8")
    assert all(line.startswith("\x1b[97;40m") for line in text.splitlines())
    lines = re.sub(r"\x1b\[[0-9;]*m", "", text).splitlines()
    dark = [[cell not in "█" + half for cell in line] for line in lines for half in "▀▄"]
    code = [list(map(bool, row)) for row in segno.make_qr(link).matrix_iter(border=2)]
    assert dark[: len(code)] == code


def test_a_terminal_without_block_characters_gets_a_code_too():
    assert lan.qr_for_terminal("http://127.0.0.1:1234/token/", "cp1252").isascii()
