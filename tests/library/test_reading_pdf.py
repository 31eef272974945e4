"""What stands around a PDF's text breaks no sentence, and what only looks like it stays."""

import re
import textwrap
from pathlib import Path

import pytest
import typst
from reportlab.pdfgen.canvas import Canvas

from topicseg.formats.inputs.files import read_documents

pytestmark = pytest.mark.filterwarnings("ignore:Set aside")
CASES = Path(__file__).parents[1] / "cases"
SENTENCES = [
    f"The {who} walked along the {where} until the evening tide came in."
    for who in ("pilot", "old harbour master", "cook", "youngest of the crew", "painter")
    for where in ("quay", "long sea wall", "beach", "edge of the salt marsh", "pier", "dunes")
]
PROSE = " ".join(SENTENCES)
NOTE = "Figures are from the survey of last spring."
SMALL_PAGE = '#set page(paper: "a6")\n'
PAGE_BREAK = "\n#pagebreak()\n"


def read(path):
    """Read a file, and check that `keep_all` keeps the very letters that were set aside."""
    (found,), (whole,) = read_documents(str(path)), read_documents(str(path), keep_all=True)
    parts = "".join([found.text, *(part.text for part in found.set_aside)])
    assert sorted(re.findall(r"\w", parts)) == sorted(re.findall(r"\w", whole.text))
    assert not whole.set_aside
    return found


def paragraphs(found):
    return [" ".join(found.text[block.start : block.end].split()) for block in found.blocks]


def aside(found, reason):
    return [" ".join(part.text.split()) for part in found.set_aside if part.reason == reason]


@pytest.fixture
def typeset(tmp_path):
    def compiled(source):
        typst.compile(source.encode(), output=tmp_path / "a.pdf", ignore_system_fonts=True)
        return read(tmp_path / "a.pdf")

    return compiled


@pytest.mark.parametrize(
    ("name", "reason", "first"),
    [
        ("footnotes", "footnote", "1 Figures from the county survey of last spring."),
        ("watermark", "watermark", "CONFIDENTIAL"),
        ("line-numbers", "line number", "1 2 3 4 5 6 7 8 9 10"),
    ],
)
def test_the_same_text_is_read_whatever_surrounds_it(name, reason, first):
    found = read(CASES / f"{name}.pdf")
    assert paragraphs(found) == [" ".join(read(CASES / "two-line-spacings.pdf").text.split())]
    assert {part.reason for part in found.set_aside} == {reason}
    assert aside(found, reason)[0] == first


def test_wider_line_spacing_makes_no_paragraphs():
    found = paragraphs(read(CASES / "two-line-spacings.pdf"))
    assert [text[:10] for text in found] == ["The bees l", "A sailing ", "The potter"]


@pytest.mark.parametrize(
    ("setting", "reason"),
    [
        ("page(background: rotate(-45deg, text(40pt)[DRAFT]))", "watermark"),
        ('page(paper: "a4", background: rotate(-45deg, text(40pt)[DRAFT]))', "watermark"),
        ("page(foreground: text(30pt)[DO NOT COPY])", "watermark"),
        ("page(foreground: [Licensed to Ada])", "watermark"),
        ("page(background: place(horizon, rotate(90deg)[From the library]))", "watermark"),
        ("page(header: text(18pt)[CONFIDENTIAL])", "watermark"),
        ('par.line(numbering: "1")', "line number"),
        ('par.line(numbering: "1", number-margin: right, numbering-scope: "page")', "line number"),
        ('page(paper: "a4", numbering: "1 of 1")', "running head"),
        ("page(footer: context text(14pt, counter(page).display()))", "running head"),
        ('page(paper: "a6", height: 7in, numbering: "- 1 -")', "running head"),
        (
            r"page(margin: 2cm, footer: text(6pt)[For you \ alone. \ Tell \ no one.])",
            "running head",
        ),
    ],
)
def test_what_is_printed_around_the_text_is_set_aside(typeset, setting, reason):
    found = typeset(f"{SMALL_PAGE}#set {setting}\n{PROSE}")
    assert paragraphs(found) == [PROSE]
    assert {part.reason for part in found.set_aside} == {reason}


@pytest.mark.parametrize("page", ['paper: "a6"', 'paper: "a4"', 'paper: "a5", columns: 2'])
def test_footnotes_are_set_aside_and_their_marks_stay_raised(typeset, page):
    source = PROSE.replace("pier", f"pier#footnote[{NOTE}]")
    found = typeset(f'#set page({page}, numbering: "1")\n{source}')
    marks = iter("¹²³⁴⁵")
    assert paragraphs(found) == [re.sub("pier", lambda _: f"pier{next(marks)}", PROSE)]
    assert " ".join(aside(found, "footnote")) == " ".join(mark + NOTE for mark in "¹²³⁴⁵")


def test_a_footnote_may_run_over_the_page(typeset):
    note = "The ledger " + "names a boat and " * 120 + "ends."
    found = typeset(SMALL_PAGE + PROSE.replace("beach", f"beach#footnote[{note}]", 1))
    assert paragraphs(found) == [PROSE.replace("beach", "beach¹", 1)]
    assert len(aside(found, "footnote")) > 1


def test_pleading_paper_loses_its_numbers_and_its_footer(tmp_path):
    canvas, lines = Canvas(str(tmp_path / "a.pdf")), textwrap.wrap(PROSE, 50)
    for page, first in enumerate(range(0, len(lines), 28), 1):
        for row in range(28):
            canvas.drawRightString(60, 730 - 24 * row, str(row + 1))
        for row, line in enumerate(lines[first : first + 28]):
            canvas.drawString(80, 730 - 24 * row, line)
        canvas.drawString(300, 50, str(page))
        canvas.drawString(220, 36, "MOTION TO DISMISS")
        canvas.showPage()
    canvas.save()
    assert paragraphs(read(tmp_path / "a.pdf")) == [PROSE]


@pytest.mark.parametrize(
    "source",
    [
        '#set enum(numbering: "1")\n' + "\n".join(f"+ {text} {text}" for text in SENTENCES),
        f"{PROSE}\n#set text(8pt)\n+ {NOTE}\n+ {NOTE}",
        f"{PROSE}\n\n#text(8pt)[{NOTE} {NOTE}]",
        f"{PROSE}\n#set text(8pt)\n#table(columns: 3, [1], [Acme Inc.], [7], [2], [Bow], [9])",
        "#table(columns: 2, " + ", ".join(f"[{n}], [boats and nets]" for n in range(1, 30)) + ")",
        f"{PROSE}\n\n#rotate(-45deg)[Honey]",
        PAGE_BREAK.join(
            f"= {t}\n- {s}" for t, s in zip(["Tides"] * 3 + ["Nets"], SENTENCES[::8], strict=True)
        ),
    ],
    ids=["list", "small list", "quotation", "small table", "table", "slanted label", "slides"],
)
def test_what_only_looks_like_boilerplate_stays(typeset, source):
    assert not typeset(source).set_aside


def test_raised_digits_do_not_join_a_number(typeset):
    found = typeset("It held 10#super[3] boats in 1990#super[12] on 40 m#super[2] of quay.")
    assert found.text == "It held 10³ boats in 1990¹² on 40 m² of quay.\n"


@pytest.mark.filterwarnings("error:No text")
def test_a_page_of_contents_is_not_taken_for_a_scan(typeset):
    chapters = (f"= {title}\n{title} matter here." for title in ("Tides", "Nets", "Pilots"))
    assert aside(typeset(PAGE_BREAK.join(["#outline()", *chapters])), "contents")
