"""What the style sheets must do, or do without, for Safari."""

import re

from tests.support.server import ROOT

STYLES = "\n".join(path.read_text("utf-8") for path in (ROOT / "static/css").glob("*.css"))


def test_no_style_waits_for_a_descendant_to_become_empty():
    assert re.findall(r":has\([^)]*:empty", STYLES) == []


def test_user_select_has_its_prefix():
    assert STYLES.count(" user-select:") == STYLES.count("-webkit-user-select:") > 0
