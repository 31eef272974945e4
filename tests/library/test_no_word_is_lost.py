"""Random documents are written by other programs, read back, and compared word for word."""

import random
import re

import pytest
from random_documents import WRITERS, random_blocks

from topicseg.formats.inputs.files import read_documents

pytestmark = pytest.mark.filterwarnings("ignore:Set aside", "ignore:All its text")
SEEDS = range(12)


def words_of(texts):
    return re.findall(r"\w+", " ".join(texts))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("suffix", WRITERS)
def test_every_word_is_in_the_text_or_set_aside(tmp_path, suffix, seed):
    blocks, path = random_blocks(seed), tmp_path / f"a.{suffix}"
    WRITERS[suffix](blocks, path, random.Random(seed))
    written = words_of(line for block in blocks for line in block.lines)

    assert words_of(c.text for c in read_documents(str(path), keep_all=True)) == written

    found = read_documents(str(path))
    aside = words_of(part.text for content in found for part in content.set_aside)
    assert sorted(words_of(content.text for content in found) + aside) == sorted(written)
    assert not aside or suffix in ("html", "epub")  # only those hold menus and hidden parts


def book(path, pages, head):
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(str(path))
    for number, lines in enumerate(pages, 1):
        canvas.drawString(70, 810, head.format(number))
        for row, line in enumerate(lines):
            canvas.drawString(70, 760 - 14 * row, line)
        canvas.showPage()
    canvas.save()
    return read_documents(str(path))[0]


@pytest.mark.parametrize("head", ["Harbour report", "{}", "Harbour report {}", "Page {} of 4"])
def test_running_heads_go_and_the_rows_beside_them_stay(tmp_path, head):
    pages = [[f"{1950 + 8 * page + row} 610 120" for row in range(8)] for page in range(4)]
    found = book(tmp_path / "a.pdf", pages, head)
    assert found.text.splitlines() == [line for page in pages for line in page]
    assert [part.text for part in found.set_aside] == [head.format(n) for n in range(1, 5)]


def test_a_contents_page_is_set_aside(tmp_path):
    titles = ["Tides", "Dredging", "Pilots"]
    contents = ["Contents", *(f"{title} . . . . . {n}" for n, title in enumerate(titles, 2))]
    found = book(tmp_path / "a.pdf", [contents, *([t, f"{t} matter here."] for t in titles)], "")
    assert found.text.startswith("Tides\nTides matter")
    assert [(part.reason, part.text) for part in found.set_aside] == [
        ("contents", "\n".join(contents))
    ]
