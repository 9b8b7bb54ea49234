"""The check of the page's layers fails on each kind of bad import."""

import pytest

from tools.check_page_layers import violations


def check(folder, name, text):
    (folder / name).parent.mkdir(parents=True)
    (folder / name).write_text(text)
    return list(violations(folder))


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("core/box.js", "../client/board.js"),
        ("editor/pen.js", "../kinds/kind.js"),
        ("editor/tools/brush.js", "../../app/page.js"),
        ("features/soup/index.js", "../rules/index.js"),
        ("features/soup/index.js", "../../kinds/line/view.js"),
        ("kinds/line/index.js", "../solid/grid.js"),
        ("kinds/kind.js", "./solid/grid.js"),
        ("ui/dom.js", "/static/js/app/page.js"),
    ],
)
@pytest.mark.parametrize(
    "form",
    [
        'import {\n  thing,\n} from "ADDRESS";',
        'import "ADDRESS";',
        'export * from "ADDRESS";',
        'const load = () => import("ADDRESS");',
        '/** @import { Thing } from "ADDRESS" */',
    ],
)
def test_imports_upwards_or_between_siblings_are_reported(tmp_path, name, address, form):
    found = check(tmp_path, name, form.replace("ADDRESS", address))
    assert found == [f"{name} must not import {address}"]


@pytest.mark.parametrize("address", ["./view.js", "../kind.js", "../../core/box.js"])
def test_imports_downwards_or_within_a_folder_pass(tmp_path, address):
    assert check(tmp_path, "kinds/line/index.js", f'import "{address}";') == []


def test_a_new_folder_needs_a_layer(tmp_path):
    assert check(tmp_path, "helpers/misc.js", "") == ["helpers/misc.js is in no layer"]
