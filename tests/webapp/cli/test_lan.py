"""`petri --lan`, on made-up network interfaces. Tests connect to loopback only."""

import subprocess

import ifaddr
import segno

from tests.support.network import LAN_ADDRESS, made_up_network
from tests.support.server import PETRI, ROOT
from tests.support.waiting import PATIENCE_SECONDS, wait_until
from webapp.cli.lan import lan_addresses


def launch(server, *flags):
    command = [*PETRI, "--no-browser", "--port", str(server.port), *flags]
    options = {"capture_output": True, "text": True, "timeout": PATIENCE_SECONDS}
    return subprocess.run(command, cwd=ROOT, check=False, **options)


def test_a_real_network_comes_before_virtual_ones(monkeypatch):
    named = {
        "lo": "127.0.0.1",
        "eth1": "169.254.3.4",
        "docker0": "172.17.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "eth0": ("fe80::1", 0, 0),
        "wlan0": "10.1.2.3",
    }
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in named.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert lan_addresses() == ["10.1.2.3", "172.17.0.1", "192.168.56.1", "169.254.3.4"]


def test_the_address_and_its_qr_code_are_printed_by_each_launch(start_server, tmp_path):
    server = start_server("--lan", env=made_up_network(tmp_path))
    wait_until(lambda: "Ctrl-C" in server.output, "the last line")
    url = f"http://{LAN_ADDRESS}:{server.port}/"
    lines = server.output.partition(f"{url}\n")[2].splitlines()[:-1]
    rows = [[mark not in light for mark in line] for line in lines for light in ("█▀", "█▄")]
    expected = [list(map(bool, row)) for row in segno.make_qr(url).matrix_iter(border=2)]
    assert rows[: len(expected)] == expected
    assert url in launch(server, "--lan").stdout


def test_a_machine_with_no_network_says_so(start_server, tmp_path):
    server = start_server("--lan", env=made_up_network(tmp_path, "127.0.0.1"))
    wait_until(lambda: "Ctrl-C" in server.output, "the last line")
    assert "no network address" in server.output
    assert "Others on your network" not in server.output


def test_a_second_launch_does_not_claim_that_a_loopback_petri_is_on_the_network(server):
    done = launch(server, "--lan")
    assert (done.returncode, done.stdout) == (1, "")
    assert "without --lan" in done.stderr
