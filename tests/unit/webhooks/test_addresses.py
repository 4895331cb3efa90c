"""The guard as pure functions: nothing here opens a connection or looks a name up."""

from ipaddress import IPv4Address, IPv6Address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from turnlog.domain.refusals import Malformed
from turnlog.infra.webhooks.addresses import is_public, read_url, shown, spelled_addresses

NOT_PUBLIC = """
    0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.255.255.254 169.254.1.1 172.16.0.1 172.31.255.255
    192.0.0.100 192.0.2.1 192.88.99.1 192.168.1.1 198.18.0.1 198.51.100.1 203.0.113.1 224.0.0.1 239.1.1.1
    240.0.0.1 255.255.255.255 127.1 2130706433 0x7f000001 0x7f.1 0177.1 012.1 0 127.0.0.1. localhost
    LOCALHOST. a.localhost
    [::] [::1] [0:0:0:0:0:0:0:1] [::127.0.0.1] [::ffff:127.0.0.1] [::ffff:a00:1] [::ffff:0:a00:1]
    [64:ff9b::a00:1] [64:ff9b:1::1] [100::1] [2001::1] [2001:db8::1] [2002:7f00:1::] [3fff::1] [fc00::1]
    [fd12::1] [fe80::1] [fe80::1%25eth0] [fec0::1] [ff02::1] [ff0e::1]
"""
PUBLIC = "11.0.0.1 100.128.0.1 172.32.0.1 192.169.0.1 184549377 [2600::1] [::ffff:11.0.0.1] [64:ff9b::b00:1]"


def verdicts(host):
    return {is_public(address) for address in spelled_addresses(read_url(f"http://{host}/").host)}


@pytest.mark.parametrize("host", NOT_PUBLIC.split())
def test_an_address_that_is_not_public_is_known_in_any_spelling(host):
    assert verdicts(host) == {False}


@pytest.mark.parametrize("host", PUBLIC.split())
def test_the_neighbours_of_private_ranges_are_public(host):
    assert verdicts(host) == {True}


@given(st.ip_addresses(v=4))
def test_every_spelling_of_an_ipv4_address_gets_the_same_verdict(address):
    hosts = [int(address), hex(int(address)), f"[::ffff:{address}]", f"[64:ff9b::{address}]"]
    assert [verdicts(host) for host in hosts] == [{is_public(address)}] * 4


def test_a_name_is_left_to_be_looked_up():
    assert [spelled_addresses(name) for name in ("hooks.test", "localhost.test", "127.0.0.1.test")] == [
        None
    ] * 3
    assert spelled_addresses("localhost") == [IPv4Address("127.0.0.1"), IPv6Address("::1")]


@pytest.mark.parametrize(
    "url",
    [
        "hooks.test/hunter2",
        "ftp://me:hunter2@hooks.test/",
        "file:///hunter2",
        "http:///hunter2",
        "http://hooks.test:99999/?hunter2",
        "http://hooks.test:0/?hunter2",
        "http://me:hunter2/",
        "http://[::1/?hunter2",
        "http://hooks.test/hunter2\r\nHost: other",
        "http://hooks.test/\0hunter2",
        "http://hooks.test/\ud800hunter2",
        "http://xn--/hunter2",
        "http://hooks.test/" + "hunter2" * 300,
    ],
    ids=lambda url: ascii(url[:30]),
)
def test_a_bad_url_is_refused_without_being_repeated(url):
    with pytest.raises(Malformed) as refusal:
        read_url(url)
    assert "hunter2" not in refusal.value.detail


def test_a_url_is_shown_without_its_credentials_and_query():
    assert shown(read_url(" https://me:pw@hooks.test:8443/a%20b?key=1#c ")) == "https://hooks.test:8443/a%20b"
