"""Features whose code is fetched when they are first used."""

import re

import pytest
from playwright.sync_api import expect


def test_a_feature_is_fetched_when_it_is_first_used(petri):
    fetched = []
    petri.page.on("request", lambda request: fetched.append(request.url))

    def has_fetched(name):
        return any(f"/features/{name}" in address for address in fetched)

    petri.open("3o!")
    assert not any(map(has_fetched, ["sharing", "worlds", "table"]))
    petri.page.get_by_role("tab", name="Worlds").click()
    expect(petri.button("Table editor")).to_be_attached()
    assert list(map(has_fetched, ["sharing", "worlds", "table"])) == [False, True, True]
    assert "rle=3o!" in petri.share()
    assert has_fetched("sharing")


def test_a_feature_that_cannot_be_fetched_says_so_and_the_board_goes_on(petri):
    petri.expect_refusal()
    petri.page.route(re.compile("/features/(worlds|sharing)"), lambda it: it.fulfill(status=404))
    petri.open("3o!")
    petri.page.get_by_role("tab", name="Worlds").click()
    expect(petri.page.get_by_role("tabpanel")).to_contain_text("could not be fetched")
    petri.click("Share")
    expect(petri.alert).to_contain_text("could not be fetched")
    petri.click("Step")
    petri.expect_counts(generation=1)


@pytest.mark.parametrize("address", ["/", "/?rle=bo$2bo$3o!&name=A%20%22b%22", "/embed?rle=3o!"])
def test_the_first_board_is_fetched_once_and_beside_the_script(new_petri, address):
    petri = new_petri(viewport={"width": 390, "height": 664})
    petri.visit(address)
    resources = petri.page.evaluate(
        "performance.getEntriesByType('resource').map((each) => [each.name, each.initiatorType])"
    )
    assert [initiator for name, initiator in resources if "/api/link" in name] == ["link"]
