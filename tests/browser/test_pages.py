import re

import pypdfium2
import pytest
from cli_fixtures import vtt
from playwright.sync_api import expect
from samples import sentences

import topicseg

MARKUP = "</script><img src=x onerror=alert(1)> & <b>bread</b>"
# A passage of a theme is shown without whole tags, so these are left open.
OPEN_TAGS = "</script <img src=x onerror=alert(1) & bread"
A4_WIDTH = 688  # CSS pixels, less the margins
OUT_OF_SIGHT = """() => [...document.querySelectorAll('td, p, li, img, svg, pre, summary')]
    .map(e => matchMedia('screen').matches && e.closest('div.table') || e)  // it scrolls by itself
    .filter(e => e.checkVisibility() && e.getBoundingClientRect().right > innerWidth + 1)
    .map(e => e.closest('[id]')?.id ?? e.tagName)"""
UNFOLD = "document.querySelectorAll('details').forEach(part => part.open = true)"


@pytest.fixture(scope="module")
def pages(tmp_path_factory, results):
    folder = tmp_path_factory.mktemp("pages")
    said = [f"<v {('Ada', 'Ben')[i // 5 % 2]}>{s}" for i, s in enumerate(sentences((30,) * 4))]
    (folder / "talk.vtt").write_text(vtt(said))
    (folder / "notes.txt").write_text(" ".join([*sentences(), MARKUP]))
    made = {
        "segments": topicseg.segment_many(folder, levels=2, workers=1),
        "themes": topicseg.themes([*sentences((200, 150, 100, 50)), OPEN_TAGS], themes=4),
    }
    for name, found in made.items():
        (folder / f"{name}.html").write_text(found.format("html"), "utf-8")
    cuts = sorted(results.glob("pages/*.html"))
    assert cuts, "Build the target pages first."
    own = {name: folder / f"{name}.html" for name in made}
    return own | {
        "report": results / "report.html",
        "cuts": cuts[-1],
    }


@pytest.mark.parametrize("name", ["segments", "themes", "report", "cuts"])
@pytest.mark.parametrize("width", [1280, 390])
def test_nothing_is_out_of_sight(visit, pages, screenshots, name, width):
    page = visit(pages[name], width)
    page.screenshot(path=screenshots / f"{name}_{width}.png")
    page.evaluate(UNFOLD)
    assert set(page.evaluate(OUT_OF_SIGHT)) == set()


@pytest.mark.parametrize("name", ["segments", "themes", "report", "cuts"])
def test_nothing_falls_off_the_paper(visit, pages, screenshots, name):
    page = visit(pages[name], A4_WIDTH)
    page.emulate_media(media="print")
    page.pdf(path=screenshots / f"{name}.pdf", format="A4")
    page.evaluate(UNFOLD)
    assert set(page.evaluate(OUT_OF_SIGHT)) == set()


def test_every_table_is_printed(visit, pages):
    page = visit(pages["report"])
    names = page.locator("caption strong").all_inner_texts()
    sheets = pypdfium2.PdfDocument(page.pdf(format="A4"))
    printed = "".join("".join(s.get_textpage().get_text_range().split()) for s in sheets)
    assert names and [name for name in names if "".join(name.split()) not in printed] == []


def test_a_reference_leads_to_its_table(visit, pages):
    page = visit(pages["report"], 390)
    link = page.locator("p a[href^='#tables-']").last
    if "Demo on toy data" in page.inner_text("body"):
        pytest.skip("The demo has none of the prose that refers to tables.")
    link.press("Enter")
    expect(page.locator(link.get_attribute("href"))).to_be_in_viewport()


def test_on_a_phone_a_claim_stays_beside_its_verdict(visit, pages):
    page = visit(pages["report"], 390)
    row = page.locator("#tables-verdicts tbody tr").first
    verdict = row.locator("td").filter(has_text=re.compile("^(yes|no|mixed|unclear)$")).last
    verdict.evaluate("cell => cell.scrollIntoView({block: 'center', inline: 'end'})")
    claim, answer = row.locator("td").first.bounding_box(), verdict.bounding_box()
    assert claim["x"] >= 0 and claim["x"] + claim["width"] <= answer["x"] + 1 < 390
    table = page.locator("#tables-verdicts").bounding_box()
    assert table["x"] >= 0 and table["x"] + table["width"] <= 390  # so the controls are in sight


def test_the_segments_page_by_keyboard(visit, pages):
    page = visit(pages["segments"], 390)
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("h1#d2")).to_be_in_viewport()
    page.locator(".contents a").last.press("Enter")
    expect(page.locator("section").last).to_be_in_viewport()
    page.locator("section").last.get_by_role("link", name="Contents").press("Enter")
    expect(page.locator("h1#d2")).to_be_in_viewport()
    assert MARKUP in page.inner_text("body")


def test_the_themes_page_by_keyboard(visit, pages):
    page = visit(pages["themes"])
    page.keyboard.press("Tab")
    page.keyboard.type("ONERROR")
    expect(page.get_by_role("status")).to_have_text("1 matching")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("details[open] li")).to_contain_text([OPEN_TAGS])


def test_100_000_passages_stay_out_of_the_page_until_asked_for(visit, tmp_path):
    texts = sentences((25_000,) * 4)
    found = topicseg.themes(texts, themes=4, unit="document")
    (tmp_path / "many.html").write_text(found.format("html"), "utf-8")
    page = visit(tmp_path / "many.html")
    page.get_by_role("searchbox").fill("comet")
    wanted = sum("comet" in text for text in texts)
    expect(page.get_by_role("status")).to_have_text(f"{wanted:,} matching")
    assert page.locator(":not(.subthemes *)").count() < 500


def test_the_cuts_page_shows_the_text_around_an_error(visit, pages):
    page = visit(pages["cuts"])
    page.locator("summary", has_text="No cut").first.press("Enter")
    expect(page.locator("details[open] li").first).to_contain_text("missed cut at")


def test_the_slider_shows_the_cuts_of_the_option_that_it_names(visit, tmp_path, screenshots):
    text = " ".join([*sentences((12,) * 4), MARKUP])
    (tmp_path / "a.html").write_text(topicseg.segment(text).format("html"), "utf-8")
    page, counts = visit(tmp_path / "a.html"), []
    slider = page.get_by_label("Granularity")
    for place in range(int(slider.get_attribute("max")) + 1):
        slider.fill(str(place))
        detail = float(page.locator("output code").inner_text().removeprefix("--detail "))
        expected = [" ".join(s.text.split()) for s in topicseg.segment(text, detail=detail)]
        assert page.locator("section div").all_inner_texts() == expected
        counts.append(len(expected))
    page.screenshot(path=screenshots / "granularity.png")
    assert counts == sorted(counts) and len(counts) == 5


def test_the_search_marks_words_of_the_text_alone(visit, tmp_path):
    texts = {f"zebra{i}": text for i, text in enumerate([*sentences(), "The café isn’t open."])}
    (tmp_path / "a.html").write_text(topicseg.themes(texts, themes=3).format("html"), "utf-8")
    page = visit(tmp_path / "a.html")
    page.get_by_role("searchbox").fill("zebra")
    expect(page.get_by_role("status")).to_have_text("0 matching")
    page.get_by_role("searchbox").fill("CAFE isn't")
    expect(page.get_by_role("status")).to_have_text("1 matching")
    page.locator("summary:visible").click()
    expect(page.locator("mark")).to_have_text(["café", "isn’t"])


def test_a_theme_says_how_much_it_shows_and_keeps_the_focus_in_view(visit, pages):
    page = visit(pages["themes"])
    theme = page.locator("details").first
    size = theme.locator(".count").inner_text()
    theme.locator("summary").click()
    expect(theme.locator("li")).to_have_count(50)
    printed = (s.get_textpage().get_text_range() for s in pypdfium2.PdfDocument(page.pdf()))
    assert f"Showing 50 of {size} passages" in " ".join(printed)
    theme.get_by_role("button", name="Show more").press("Enter")
    expect(theme.locator("li").nth(50)).to_be_focused()
    expect(theme.locator("li").nth(50)).to_be_in_viewport()
    part = theme.locator(".subthemes button").last
    part.click()
    expect(theme.locator("li")).to_have_count(int(part.inner_text().split("(")[-1].strip(")")))
