"""The last generations as a solid, read from the screen's own pixels."""

from io import BytesIO

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from tests.e2e.axe import serious_violations
from tests.e2e.patterns import GLIDER
from tests.support.waiting import wait_until

COUNT_DRAWS = """window.draws = 0;
const draw = WebGL2RenderingContext.prototype.drawElementsInstanced;
WebGL2RenderingContext.prototype.drawElementsInstanced = function (...given) {
  draws += 1;
  window.cubes = given[1] / 36;
  draw.apply(this, given);
};"""
NO_WEBGL = """const get = HTMLCanvasElement.prototype.getContext;
HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
  return kind === "webgl2" ? null : get.call(this, kind, ...rest);
};"""
SOME_FRAMES = "async () => { for (let n = 15; n--; ) await new Promise(requestAnimationFrame); }"


def shape(petri):
    """How far the coloured solid leans right for each pixel that it rises, and its area."""
    picture = Image.open(BytesIO(petri.page.screenshot(clip=petri.part("solid").bounding_box())))
    rows, columns = np.nonzero(np.ptp(np.array(picture.convert("RGB")), axis=2)[60:-60, 5:-5] > 45)
    return (-np.polyfit(rows, columns, 1)[0], len(rows)) if len(rows) else (0, 0)


def test_a_glider_is_a_slanted_tube_that_turns_and_keeps_up(petri):
    page, caption = petri.page, petri.part("solid-caption")
    page.add_init_script(COUNT_DRAWS)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    petri.open(GLIDER, gen=80, x=20, y=20, zoom=4, speed=60)
    assert not [url for url in fetched if "/webgl/" in url or "/tour/" in url]
    petri.click("Space-time")
    expect(caption).to_have_text("Generations 17 to 80 in the view: 320 cells.")
    lean, area = shape(petri)
    assert 0.25 < lean < 0.5, "a quarter of a cell a generation each way, seen from the side"
    draws = page.evaluate("draws")
    page.evaluate(SOME_FRAMES)
    assert page.evaluate("[draws, cubes]") == [draws, 320]
    assert serious_violations(page) == []

    box = petri.part("solid").bounding_box()
    page.mouse.move(box["x"] + 15, box["y"] + 200)
    page.mouse.down()
    page.mouse.move(box["x"] + 408, box["y"] + 200)
    page.mouse.up()
    wait_until(lambda: shape(petri)[0] < -0.2, "the view from behind")
    petri.press("f", "[", "[")
    wait_until(lambda: (seen := shape(petri))[0] > 0.2 and seen[1] < area / 2, "a farther view")

    touches = page.context.new_cdp_session(page)
    for kind, apart in [("Start", 30), ("Move", 45), ("Move", 60), ("End", None)]:
        fingers = [
            {"id": side + 1, "x": box["x"] + 200 + side * apart, "y": box["y"] + 200}
            for side in (-1, 1)
            if apart
        ]
        touches.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    wait_until(lambda: shape(petri)[1] > area, "a pinch to bring it closer")

    petri.click("Step back")
    expect(caption).to_contain_text("16 to 79")
    petri.click("Play")
    petri.run_past(90)
    now = petri.pause()
    expect(caption).to_have_text(f"Generations {now - 63} to {now} in the view: 320 cells.")

    # A block beside a blinker, of which only the block is selected.
    petri.open("2o5b3o$2o!", gen=1000)
    petri.click("Select")
    petri.drag((-1, -1), (3, 3))
    petri.press("3")
    expect(caption).to_have_text("Generations 937 to 1,000 in the selection: 256 cells.")
    lean, area = shape(petri)
    assert abs(lean) < 0.02
    assert area > 1000
    page.get_by_label("Generations to stack").select_option("256")
    expect(caption).to_contain_text("1,024 cells")
    assert area / 8 < shape(petri)[1] < area / 2, "four times as tall, and fitted"
    petri.canvas.press("Delete")
    expect(caption).to_contain_text("1,020 cells")
    petri.click("Close space-time")
    expect(caption).to_be_hidden()


def test_without_webgl_it_says_so_and_the_board_goes_on(petri):
    petri.page.add_init_script(NO_WEBGL)
    petri.open(GLIDER)
    petri.click("Space-time")
    expect(petri.part("solid-caption")).to_contain_text("needs WebGL2")
    petri.click("Step")
    petri.expect_counts(generation=1)
