"""A classroom's plain-HTTP origin, as a made-up host name that the browser maps to loopback."""

import pytest
from playwright.sync_api import expect

from tests.e2e.driver import Petri
from tests.e2e.patterns import GLIDER, GLIDER_CELLS, row
from tests.support.chromium import launch_arguments
from tests.support.network import LAN_ADDRESS, made_up_network

HOST = "classroom.test"


@pytest.fixture
def classroom_browser(browser_type):
    options = launch_arguments()
    mapping = [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server"]
    browser = browser_type.launch(**options | {"args": [*options["args"], *mapping]})
    yield browser
    browser.close()


def test_sharing_copying_and_recovery_on_a_lan(
    classroom_browser, new_petri, start_server, tmp_path
):
    server = start_server("--lan", env=made_up_network(tmp_path))
    lan_url = f"http://{LAN_ADDRESS}:{server.port}"
    teacher = new_petri(server.url)
    teacher.open(GLIDER)
    link = teacher.share()
    assert link.startswith(f"{lan_url}/?rle=")
    teacher.page.close()

    pupil = Petri(classroom_browser.new_page(), f"http://{HOST}:{server.port}")
    pupil.visit(link.removeprefix(lan_url))
    assert pupil.page.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    pupil.drag((-8, -5), (-6, -5))
    drawing = GLIDER_CELLS | row(-8, -6, -5)
    pupil.expect_counts(population=8)

    pupil.click("Share")
    dialog = pupil.page.get_by_role("dialog")
    expect(dialog).to_contain_text("Anyone on your network")
    assert dialog.get_by_role("textbox", name="Link").input_value().startswith(lan_url)
    pupil.click("Copy")
    expect(dialog).to_contain_text("The link is on the clipboard.")
    pupil.click("Close")
    pupil.click("Clear")
    pupil.expect_counts(population=0)
    pupil.press("ControlOrMeta+v")
    pupil.expect_cells(drawing)

    pupil.expect_outage()
    server.restart()
    pupil.reload()
    pupil.expect_cells(drawing)
    assert pupil.errors == []
