"""A reader of Chinese does the main jobs, and meets no English."""

import re

from playwright.sync_api import expect

from engine import library
from engine.credits import shown_name
from tests.e2e.driver import Petri
from tests.e2e.editor.test_foresight import EATER
from webapp.languages import translated

# Hidden elements count too, so one look also covers the menus and dialogs that are closed.
ALL_TEXT = """() => {
  const attributes = ["title", "aria-label", "aria-valuetext", "placeholder", "alt", "label"];
  const texts = [...document.body.querySelectorAll(":not(script, noscript, pre, pre *, code)")]
    .flatMap((element) => [
      ...[...element.childNodes].filter((node) => node instanceof Text).map(({ data }) => data),
      ...attributes.map((name) => element.getAttribute(name) ?? ""),
    ]);
  return [...new Set([document.title, ...texts])];
}"""

# What has no Chinese form.
KEYS = "Shift|Ctrl|Enter|Esc|Del|Backspace|PageUp|PageDown"
PROGRAMS = r"Petri|petri --lan|--rules|Golly|Python|JavaScript|Processing\.js|English"
FORMATS = r"apgcode|macrocell|Hensel|Life [\d.]+|\.rule|\.xlsx"
RULES = r"(?:Life)?(?:History|Super)|HighLife|Diamoeba|tlife|Morley|WireWorld|StateInvestigator"
CREDITS = (
    "Life Lexicon|Stephen Silver|Dave Greene|David Bell|Andrew Trevorrow|Tomas Rokicki|"
    "Daniel Shiffman|Mitchel Resnick|Brian Silverman|Steven Klise"
)
NOTATIONS = r"[\w/-]*[\d_][\w/-]*|[\w-]+-rule"
UNTRANSLATED = re.compile("|".join([KEYS, PROGRAMS, FORMATS, RULES, CREDITS, NOTATIONS]), re.ASCII)
ENGLISH_WORD = re.compile(r"[A-Za-z][a-z]{2,}")


def english_in(petri: Petri, *allowed: str) -> list[str]:
    def has_english(text: str) -> bool:
        for name in sorted(allowed, key=len, reverse=True):
            text = text.replace(name, "")
        return bool(ENGLISH_WORD.search(UNTRANSLATED.sub("", text)))

    return list(filter(has_english, petri.page.evaluate(ALL_TEXT)))


def expect_chinese(petri: Petri, awaited: str, *allowed: str) -> None:
    """Wait for some words to show, and find no English beside them."""
    expect(petri.page.get_by_text(awaited).locator("visible=true").first).to_be_visible(
        timeout=60_000
    )
    english = english_in(petri, *allowed)
    assert not english, "\n".join(english)


def test_english_is_noticed_wherever_it_is(petri):
    petri.page.set_content(
        "<title>Untitled</title><p>飞船 going up <b>Petri B3/S23</b></p>"
        '<input title="Play (Enter)" aria-label="Rule" placeholder="Search" hidden>'
    )
    assert english_in(petri) == ["Untitled", "飞船 going up ", "Play (Enter)", "Rule", "Search"]


def test_the_main_jobs_are_in_chinese(new_petri):
    petri = new_petri(locale="zh-CN")
    petri.expect_refusal()
    petri.visit()
    expect_chinese(petri, "这把枪会不停地发射滑翔机")
    expect(petri.page).to_have_title("高斯帕滑翔机枪 · Petri")

    for job in (draw_and_foresee, use_the_library, change_rules, visit_worlds, share, go_live):
        job(petri)


def draw_and_foresee(petri: Petri) -> None:
    petri.click("暂停")
    petri.click("重置")
    petri.expect_counts(generation=0)
    petri.canvas.click(position={"x": 150, "y": 400})
    petri.expect_counts(population=37)
    petri.paste(EATER)
    expect(petri.part("foresight")).to_have_attribute("data-status", "found", timeout=60_000)
    expect_chinese(petri, "找位置")
    petri.click("放置")
    petri.click("播放")
    petri.run_past(1)
    petri.click("我的棋盘")
    expect_chinese(petri, "高斯帕滑翔机枪（已修改）")
    expect_chinese(petri, "当前打开")
    petri.click("关闭")


def use_the_library(petri: Petri) -> None:
    petri.page.get_by_role("searchbox").fill("滑翔机")
    expect_chinese(petri, "双滑翔机碰撞")
    petri.click("滑翔机")
    petri.click("作为新棋盘打开")
    expect(petri.part("headline")).to_have_text("飞船，c/4 对角方向")
    petri.open_tab("分析")
    expect_chinese(petri, "它每 4 代恢复原来的形状")
    petri.click("查看")
    petri.canvas.click()
    expect_chinese(petri, "个活邻居：它")


def change_rules(petri: Petri) -> None:
    petri.open_tab("规则")
    field = petri.page.get_by_role("textbox", name="规则", exact=True)
    field.fill("B9/S23")
    field.press("Enter")
    expect_chinese(petri, "无法运行规则")
    field.press("Escape")
    petri.click("发现")
    # Only the best-known patterns have Chinese names, and a search may find any.
    names = [entry.name for entry in library.entries()]
    rare = [name for name in names if translated(shown_name(name), "zh") == name]
    expect_chinese(petri, "常见物体", *rare)
    petri.click("停止")
    expect_chinese(petri, "已停止", *rare)
    petri.reload()
    petri.open_tab("规则")
    petri.click("发明规则")
    expect_chinese(petri, "这是用句子写出的")
    petri.click("返回规则")


def visit_worlds(petri: Petri) -> None:
    for world, words in [
        ("五行对战", "相克所需邻居数"),
        ("幽灵堵车", "随机减速的概率"),
        ("简单的数独", "简单的数独"),
        ("立方体", "拖动可旋转"),
        ("森林火灾", "森林火灾"),
    ]:
        petri.open_tab("世界")
        petri.click(world)
        expect(petri.page).to_have_title(f"{world} · Petri")
        expect_chinese(petri, words)


def share(petri: Petri) -> None:
    with petri.page.expect_file_chooser() as chooser:
        petri.click("打开")
    chooser.value.set_files({"name": "作业", "mimeType": "text/plain", "buffer": b"%PDF-1.7\n\0"})
    expect_chinese(petri, "这是一份 PDF 文档")
    petri.paste(f"{petri.url}/?pattern=不存在")
    expect_chinese(petri, "图案库里没有名为“不存在”的图案")
    petri.paste(f"{petri.url}/?pattern=滑翔机")
    expect(petri.page).to_have_title("滑翔机 · Petri")
    for dialog, words in [
        ("帮助", "播放或暂停"),
        ("导出", "也能打开它"),
        ("分享", "整个棋盘都在链接里"),
    ]:
        petri.click(dialog)
        expect_chinese(petri, words)
        petri.click("关闭")


def go_live(petri: Petri) -> None:
    petri.click("分享")
    petri.click("创建房间")
    expect_chinese(petri, "最后一个人离开后")
    petri.click("关闭")
    petri.click("发送挑战")
    expect_chinese(petri, "修补面包")
    petri.page.get_by_role("button", name="太挤了").click()
    expect_chinese(petri, "还没有人加入")


def test_the_tour_a_challenge_and_the_embed_are_in_chinese(new_petri):
    petri = new_petri(locale="zh-CN")
    petri.page.goto(petri.url + "/learn")
    titles = petri.page.locator("#onward a[href^=http]").all_inner_texts()  # of works in English
    expect_chinese(petri, "修补面包", *titles)

    petri.page.get_by_role("link", name="太挤了").click()
    petri.click("提示")
    petri.click("检查")
    expect_chinese(petri, "还差一点")

    petri.visit("/embed?pattern=滑翔机")
    expect_chinese(petri, "五个细胞，沿对角线走过平面")
