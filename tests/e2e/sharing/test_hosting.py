"""`petri host`, behind nginx and under a path prefix, as people would reach it."""

import gzip
import os
import re

import pytest
from playwright.sync_api import expect

from tests.benchmarks.workloads import soup
from tests.e2e.patterns import GLIDER, GLIDER_CELLS
from tests.support.client import BoardClient
from tests.support.nginx import find_nginx, free_port, nginx


def test_drawing_sharing_and_recovery_behind_nginx(new_petri, start_server, tmp_path):
    if not find_nginx() and not os.environ.get("CI"):
        pytest.skip("nginx is not installed")
    port = free_port()
    site = f"http://127.0.0.1:{port}/petri"
    server = start_server("--public-url", site, env={"PETRI_WORKERS": "2"}, hosted=True)
    with nginx(tmp_path, port, server.port):
        petri = new_petri(site)
        petri.expect_outage()
        petri.open(GLIDER, name="Secret garden")
        petri.click_cell((8, 8))
        petri.expect_counts(population=6)
        server.restart()
        petri.click_cell((9, 8))
        petri.expect_counts(population=7)
        petri.expect_cells(GLIDER_CELLS | {(8, 8), (9, 8)})

        petri.click("Random")
        petri.run_past(0)
        generation, population = petri.pause(), petri.population
        link = petri.share()
        assert link.startswith(f"{site}/s/")
        petri.visit(link)
        petri.expect_counts(generation=generation, population=population)
        [image] = re.findall(r'og:image" content="(.*)"', petri.page.request.get(link).text())
        assert image.startswith(f"{site}/preview.png")
        assert petri.page.request.get(image).body().startswith(b"\x89PNG")
    assert "board opened" in server.output
    assert not re.search(r"Secret|bo\$|bo%24", server.output)


def test_a_full_server_says_so_and_lets_the_page_in_later(new_petri, start_server):
    server = start_server("--max-boards", "1", "--max-message-mb", "1")
    petri = new_petri(server.url)
    with BoardClient(server.url) as first:
        first.open(GLIDER)
        petri.page.goto(f"{server.url}/?rle={GLIDER}")
        expect(petri.part("status")).to_contain_text("full just now")
    petri.expect_counts(population=5)
    expect(petri.part("status")).to_have_text("")

    # Small as a file, and too large as the text that would load it.
    petri.choose_file("large.rle.gz", gzip.compress(soup(1600, 1600).encode()))
    expect(petri.alert).to_contain_text("more than the 1 MB")
    petri.click("Step")
    petri.expect_counts(generation=1, population=5)
