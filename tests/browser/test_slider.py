"""The slider of the segments' page. Each test makes its own page."""

import re

import pypdfium2
import pytest
from chat_fixtures import completion
from cli_fixtures import CASES, vtt
from playwright.sync_api import expect
from samples import sentences
from test_llm import OUTLINE, UNITS, knowing

import topicseg

NUMBERED = [f"{s[:-1]} n{i}x." for i, s in enumerate(sentences((40,) * 8))]
TEXTS = {
    "wall.txt": " ".join(NUMBERED),
    "paragraphs.txt": "\n\n".join(" ".join(NUMBERED[i : i + 5]) for i in range(0, 320, 5)),
    "talk.vtt": vtt([f"<v {('Ada', 'Ben')[i // 7 % 2]}>{s}" for i, s in enumerate(NUMBERED)]),
}
BELOW_BAR = """word => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const range = new Range();
    const isIt = text => text.parentElement.closest('section div') && text.data.includes(word);
    while (!isIt(texts.nextNode()));
    range.setStart(texts.currentNode, texts.currentNode.data.indexOf(word));
    range.setEnd(texts.currentNode, range.startOffset + 1);
    return range.getBoundingClientRect().top - document.querySelector('.granularity').offsetHeight;
}"""
IS_UNCOVERED = """element => element.getBoundingClientRect().top
    >= element.closest('article').querySelector('.granularity').getBoundingClientRect().bottom"""


@pytest.fixture
def long_text():
    return topicseg.segment(TEXTS["wall.txt"], segments=8)


def positions(page):
    return [str(i) for i in range(int(page.get_by_label("Granularity").get_attribute("max")) + 1)]


def opened(page, address):
    """Follow a link as someone who was sent it."""
    other = page.context.new_page()
    other.set_viewport_size(page.viewport_size)
    other.goto(address)
    return other


def test_the_bar_is_not_printed_over_the_text(show, long_text):
    page = show(long_text)
    page.evaluate("scrollTo(0, 1500)")
    sheets = pypdfium2.PdfDocument(page.pdf(format="A4"))
    printed = " ".join(sheet.get_textpage().get_text_range() for sheet in sheets)
    assert "Coarser" not in printed and len(set(re.findall(r"n\d+x", printed))) == len(NUMBERED)


@pytest.mark.parametrize("width", [1280, 390, 240])
def test_the_bar_never_hides_the_focus(show, long_text, width):
    page = show(long_text, width)
    for link in page.locator(".view a:not([tabindex])").all()[:-1]:
        link.focus()
        page.keyboard.press("Tab")
        link.evaluate("e => scrollBy(0, e.getBoundingClientRect().top - 5)")
        page.keyboard.press("Shift+Tab")
        expect(link).to_be_focused()
        assert link.evaluate(IS_UNCOVERED)
    page.locator(".contents a").nth(3).click()
    assert page.locator("section").nth(3).evaluate(IS_UNCOVERED)


@pytest.mark.parametrize("name", TEXTS)
@pytest.mark.parametrize("width", [1280, 390])
def test_moving_the_slider_keeps_the_readers_place(show, tmp_path, name, width):
    (tmp_path / name).write_text(TEXTS[name])
    page = show(topicseg.segment(tmp_path / name, segments=8), width)
    page.evaluate("y => scrollTo(0, y - 4)", page.evaluate(BELOW_BAR, "n213x"))
    page.get_by_label("Granularity").focus()
    for key in ["ArrowRight"] * 2 + ["ArrowLeft"] * 4 + ["End", "Home"] * 3:
        page.keyboard.press(key)
        assert 0 <= page.evaluate(BELOW_BAR, "n213x") < 60  # it may wrap to the next line


LINES = {
    "chat.txt": (CASES / "b6407b4/chat.txt").read_text(),
    "list.txt": "\n".join(f"- {s}" for s in NUMBERED[20:60]),
    "turns.txt": "\n".join(f"{'AB'[i % 2]}da: {s}" for i, s in enumerate(NUMBERED[20:60])),
}


@pytest.mark.parametrize("name", LINES)
def test_each_line_stays_a_line_at_every_position(show, name):
    page = show(topicseg.segment(LINES[name], segments=3))
    for position in positions(page):
        page.get_by_label("Granularity").fill(position)
        shown = "\n".join(page.locator("section p").all_inner_texts())
        assert shown.splitlines() == LINES[name].splitlines()


def test_at_the_contents_the_slider_scrolls_nothing(show, long_text):
    page = show(long_text)
    for position in positions(page):
        page.get_by_label("Granularity").fill(position)
        assert page.evaluate("scrollY") == 0
    expect(opened(page, page.url).locator("section")).to_have_count(32)


def test_a_link_opens_the_topic_that_it_was_made_for(show, long_text):
    page = show(long_text, 390)
    for position in positions(page):
        page.get_by_label("Granularity").fill(position)
        page.locator(".contents a").nth(1).click()
        topic = opened(page, page.url).locator("section").nth(1)
        assert topic.inner_text() == page.locator("section").nth(1).inner_text()
        expect(topic.locator("h2")).to_be_in_viewport()
        assert topic.evaluate(IS_UNCOVERED)


def test_the_address_follows_the_slider_and_back_returns_to_the_topic(show, long_text):
    page = show(long_text)
    page.locator(".contents a").nth(2).click()
    page.locator(".contents a").nth(5).click()
    page.get_by_label("Granularity").fill("4")
    sent = opened(page, page.url)
    expect(sent.locator("section")).to_have_count(32)
    expect(sent.locator("section", has_text="n200x").locator("h2")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("section")).to_have_count(8)
    expect(page.locator("section h2").nth(2)).to_be_in_viewport()


def test_a_link_moves_only_its_own_documents_slider(show):
    page = show(topicseg.segment_many([TEXTS["wall.txt"]] * 2, segments=8, workers=1))
    page.get_by_label("Granularity").last.fill("3")
    page.locator(".contents a").nth(-5).click()
    sent = opened(page, page.url)
    expect(sent.locator("output")).to_contain_text(["8 topics", "16 topics"])
    expect(sent.locator("section h2").nth(-5)).to_be_in_viewport()


def titles(page):
    return [title.split(". ", 1)[1] for title in page.locator("section h2").all_inner_texts()]


def test_a_writers_titles_stay_and_the_bar_says_which_are_not_its(show, chat):
    chat.answer = lambda prompt: completion(f"<i>From {re.search(r'n[0-9]+x', prompt)[0]}")
    found = topicseg.segment(TEXTS["wall.txt"], segments=4, **chat.options)
    page, written = show(found), [segment.title for segment in found]
    assert all("From" in title for title in written)
    expect(page.locator("output")).to_have_text("4 topics with --segments 4")
    page.get_by_label("Granularity").fill("0")
    assert titles(page) == [topicseg.segment(TEXTS["wall.txt"], segments=1)[0].title]
    expect(page.locator("output")).to_contain_text("1 titled by topicseg, not by small")
    page.get_by_label("Granularity").fill("3")
    assert [title for title in titles(page) if "From" in title] == written
    expect(page.locator("output")).to_contain_text("4 titled by topicseg, not by small")
    expect(page.locator("section", has_text="title by topicseg")).to_have_count(4)
    assert len(chat.asked) == 4


def test_the_method_llm_has_its_outlines_titles_at_every_position(show, chat):
    chat.answer = knowing(OUTLINE)
    page = show(topicseg.segment(" ".join(UNITS), method="llm", segments=4, **chat.options))
    page.get_by_label("Granularity").fill("1")
    assert titles(page) == ["First half", "Second half"]
    expect(page.locator("output")).not_to_contain_text("titled by")
    page.get_by_label("Granularity").fill("4")
    ours = page.locator("section", has_text="title by topicseg").count()
    expect(page.locator("output")).to_contain_text(f"{ours} titled by topicseg, not by small")
    assert len(chat.asked) == 1


def test_a_corrected_outline_has_no_slider_to_undo_it(show, tmp_path, long_text):
    toc = long_text.format("toc").replace(long_text[0].title, "My own title", 1)
    (tmp_path / "a.toc").write_text(toc, "utf-8")
    page = show(topicseg.segment(TEXTS["wall.txt"], toc=tmp_path / "a.toc"))
    assert titles(page)[0] == "My own title"
    expect(page.get_by_label("Granularity")).to_have_count(0)
    page.locator(".contents a").nth(3).click()
    expect(opened(page, page.url).locator("section h2").nth(3)).to_be_in_viewport()
