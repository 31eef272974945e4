"""The chart, the search and the subthemes of the themes' page. Each test makes its own page."""

import pypdfium2
import pytest
from playwright.sync_api import expect
from samples import sentences

import topicseg

DAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
DEPARTMENTS = [
    "Administration",
    "Customer care",
    "Engineering",
    "HR",
    "Legal",
    "Telecommunications",
]
BROKEN_WORDS = """() => [...document.querySelectorAll('th, caption')].flatMap(heading =>
    [...heading.firstChild.data.matchAll(/\\w+/g)].filter(word => {
        const range = new Range();
        range.setStart(heading.firstChild, word.index);
        range.setEnd(heading.firstChild, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(String))"""
SEARCHED = [
    "She said that the air in Spain is fair.",
    "An AI-made answer, said to be AI's best.",
    "The cafe\u0301 and the cafétéria have C++ books.",
    "Refunds take\nlong.",
    "A refund came.",
    "我们的AI模型很好。",
    "東京でＡＩのガイドを読む。",
    "학교에서 공부합니다.",
    "कमी है",
]


def chart_by(values):
    texts = sentences((14, 14))
    records = [{"text": text, "by": values[i % len(values)]} for i, text in enumerate(texts)]
    return topicseg.themes(records, themes=2, by="by")


@pytest.mark.parametrize("values", [DAYS, DEPARTMENTS])
@pytest.mark.parametrize(("width", "media"), [(320, "screen"), (700, "screen"), (688, "print")])
def test_no_heading_of_the_chart_breaks_inside_a_word(show, values, width, media):
    page = show(chart_by(values), width)
    page.emulate_media(media=media)
    assert page.evaluate(BROKEN_WORDS) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    expect(page.locator("td:visible", has_text="%")).to_have_count(2 * len(values))


@pytest.mark.parametrize("values", [DAYS, ["30/12/2023", "02/01/2024", "01/02/2024"]])
@pytest.mark.parametrize("width", [1280, 390])
def test_the_chart_is_in_the_calendars_order(show, values, width):
    assert sorted(values, key=show(chart_by(values), width).inner_text("body").index) == values


@pytest.fixture(scope="module")
def searched():
    return topicseg.themes([*sentences(), *SEARCHED], themes=3, unit="document", language="en")


@pytest.mark.parametrize(
    ("query", "marks"),
    [
        ("ai", ["AI", "AI", "AI", "ＡＩ"]),
        ("CAFÉ", ["café"]),
        ("cafe*", ["café", "café"]),
        ("*air", ["air", "air"]),
        ("c++", ["C++"]),
        ("said air", ["said", "air"]),
        ('"the air in" said', ["the air in", "said"]),
        ("“Take LONG”", ["take\nlong"]),
        ('"air said', []),
        ('"a refu"*', ["A refu"]),
        ("模型", ["模型"]),
        ("ガイド", ["ガイド"]),
        ("カ", []),
        ("학교", ["학교"]),
        ("कम", []),
    ],
)
def test_the_search_finds_whole_words(show, searched, query, marks):
    page = show(searched)
    page.evaluate("document.querySelectorAll('details').forEach(part => part.open = true)")
    page.get_by_role("searchbox").fill(query)
    expect(page.get_by_role("status")).to_contain_text("matching")
    assert sorted(page.locator("mark").all_inner_texts()) == sorted(marks)
    count = page.locator("li:has(mark)").count()
    expect(page.get_by_role("status")).to_have_text(f"{count} matching")


def test_a_half_typed_word_offers_the_longer_ones(show, searched):
    page = show(searched)
    page.get_by_role("searchbox").fill("refu")
    expect(page.get_by_role("status")).to_have_text("0 matching")
    page.get_by_role("button", name="Include longer words: refu* (2)").press("Enter")
    expect(page.get_by_role("status")).to_have_text("2 matching")
    expect(page.get_by_role("searchbox")).to_be_focused()
    expect(page.get_by_role("button", name="Include longer words")).to_be_hidden()
    printed = pypdfium2.PdfDocument(page.pdf())[0].get_textpage().get_text_range()
    assert "2 matching “refu*”" in printed


@pytest.fixture(scope="module")
def divided():
    return topicseg.themes(sentences((40,) * 4), themes=2, unit="document")


def test_the_counts_of_subthemes_follow_the_search(show, divided):
    page = show(divided)
    page.get_by_role("searchbox").fill("comet")
    expect(page.get_by_role("status")).to_contain_text("matching")
    element = page.locator("details:visible").first
    element.locator("summary").click()
    parts = divided.themes[int(element.get_attribute("data-theme"))].subthemes
    assert len(parts) > 1
    for part in parts:
        count = sum(d[0].subtheme == part.id and "comet" in d[0].text for d in divided.documents)
        button = element.locator(f"button[value='{part.id}']")
        expect(button).to_have_text(f"{part.title} ({count} of {part.size})")
        button.click()
        expect(element.locator("li")).to_have_count(count)
    page.get_by_role("searchbox").fill("")
    expect(button).to_have_text(f"{part.title} ({part.size})")


def test_a_button_leads_back_to_all_subthemes(show, divided):
    element = show(divided).locator("details").first
    element.locator("summary").click()
    everything = element.get_by_role("button", name=f"All subthemes ({divided.themes[0].size})")
    element.locator(".subthemes button").last.click()
    expect(everything).to_have_attribute("aria-pressed", "false")
    everything.press("Enter")
    expect(element.locator("[aria-pressed=true]")).to_contain_text("All subthemes")
    expect(element.locator(".shown")).to_contain_text(f"of {divided.themes[0].size} passages.")
