import pytest

from turnlog.domain.refusals import Unavailable
from turnlog.services.server.listener import hall_address

LOOPBACK, DOCKER, VPN = ("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("tun0", "10.8.0.2")
CABLE, WIFI, UNPLUGGED = ("eth0", "10.0.0.5"), ("wlan0", "192.168.1.20"), ("eth1", "169.254.3.4")


def default_routes(**metrics):
    rows = [
        f"{name}\t00000000\t0101A8C0\t0003\t0\t0\t{metric}\t00000000\t0\t0\t0"
        for name, metric in metrics.items()
    ]
    return "\n".join(["Iface\tDestination\tGateway\tFlags\tRefCnt\tUse\tMetric\tMask", *rows])


@pytest.mark.parametrize(
    ("interfaces", "routes"),
    [
        pytest.param([LOOPBACK, CABLE, WIFI], default_routes(wlan0=600), id="the way out"),
        pytest.param([CABLE, WIFI], default_routes(eth0=700, wlan0=600), id="the preferred way out"),
        pytest.param([VPN, WIFI], default_routes(tun0=50, wlan0=600), id="not a VPN"),
        pytest.param([LOOPBACK, DOCKER, UNPLUGGED, WIFI], "", id="a hall with no internet"),
    ],
)
def test_phones_are_given_the_address_on_the_halls_network(interfaces, routes):
    assert hall_address(interfaces, routes) == "192.168.1.20"


def test_a_machine_on_no_network_is_told_so():
    with pytest.raises(Unavailable, match="no network"):
        hall_address([LOOPBACK], "")
