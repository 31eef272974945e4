"""PDF, Word and EPUB files as other programs write them."""

import io
import textwrap
import zipfile

import pypdfium2
import pytest
from cli_fixtures import documents, read, text_of
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from samples import sections, sentences

TEXT = " ".join(sentences())
SPACES = (
    'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
    'xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"'
)


def text_in(run, name, data):
    return text_of(documents(read(run, name, data))[0]).strip()


def one_page_pdf(text, drawn_at=0, shown_at=0):
    figure, drawn, shown = Figure((8, 8)), io.BytesIO(), io.BytesIO()
    figure.text(0.5, 0.5, text, rotation=drawn_at, rotation_mode="anchor")
    figure.savefig(drawn, format="pdf")
    with pypdfium2.PdfDocument(drawn.getvalue()) as document:
        document[0].set_rotation(shown_at)
        document.save(shown)
    return shown.getvalue()


@pytest.mark.parametrize("shown_at", [0, 90, 180, 270])
@pytest.mark.parametrize("drawn_at", [0, 90, 180, 270])
def test_a_turned_pdf_page_keeps_its_order_and_its_gaps(run, drawn_at, shown_at):
    text = "The tide floods\nthe harbour and\nthen it ebbs.\n\nBoats land their\nfish at dawn."
    assert text_in(run, "a.pdf", one_page_pdf(text, drawn_at, shown_at)) == text


@pytest.mark.parametrize(("last_line", "kept"), [("1", ""), ("1874", "\n1874")])
def test_a_short_pdf_loses_its_page_number_and_no_other(run, last_line, kept):
    assert (
        text_in(run, "a.pdf", one_page_pdf(f"It was built\n{last_line}")) == f"It was built{kept}"
    )


def test_pdf_keeps_hyphens_gaps_and_pages_and_names_blank_pages(run):
    data = io.BytesIO()
    with PdfPages(data) as pdf:
        for top, below in (
            ("It is a well-\nknown and import-\nant fact\nof life.", "A new one\nstarts here."),
            ("", ""),
            (textwrap.fill(TEXT, 70), ""),
        ):
            figure = Figure((8, 11))
            figure.text(0.1, 0.95, top, va="top")
            figure.text(0.1, 0.8, below, va="top")
            pdf.savefig(figure)
    result = read(run, "a.pdf", data.getvalue())
    (document,) = documents(result)
    assert "well-known and important fact\nof life.\n\nA new one\nstarts" in text_of(document)
    assert (document["segments"][0]["pages"][0], document["segments"][-1]["pages"]) == (1, [3])
    assert "page 2" in result.stderr


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return packed.getvalue()


def paragraph(text, style="Normal", then=""):
    run = f"<w:r><w:t>{text}</w:t></w:r>{then}"
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{run}</w:p>'


def word_file(body, **other_parts):
    """Each other part is named after its root element."""
    files = {"document": f"<w:body>{body}</w:body>", **other_parts}
    return zipped(
        {f"word/{name}.xml": f"<w:{name} {SPACES}>{xml}</w:{name}>" for name, xml in files.items()}
    )


def docx(parts):
    return word_file("".join(paragraph(h, "Heading1") + paragraph(text) for h, text in parts))


def epub(parts, guide=""):
    order = range(len(parts))
    items = "".join(
        f'<item id="c{i}" href="c%20{i}.xhtml" media-type="application/xhtml+xml"/>'
        for i in reversed(order)
    )
    spine = "".join(f'<itemref idref="c{i}"/>' for i in order)
    files = {
        f"book/c {i}.xhtml": f"<html><head><title/></head><body><h1>{title}</h1><p>{text}</p>"
        for i, (title, text) in enumerate(parts)
    }
    files["META-INF/container.xml"] = (
        '<container xmlns="urn:x"><rootfile full-path="book/p.opf"/></container>'
    )
    listing = f"<package><manifest>{items}</manifest><spine>{spine}</spine>{guide}</package>"
    return zipped(files | {"book/p.opf": listing})


@pytest.mark.parametrize(("name", "make"), [("a.docx", docx), ("a.epub", epub)])
def test_docx_and_epub(run, name, make):
    parts = list(zip(("Baking", "The sky", "Football"), map(" ".join, sections()), strict=True))
    (document,) = documents(read(run, name, make(parts)))
    assert [(s["title"], s["headings"]) for s in document["segments"]] == [
        (t, [t]) for t, _ in parts
    ]
    assert text_of(document).split() == " ".join(text for part in parts for text in part).split()
    assert "damaged" in read(run, name, make(parts)[:-40], code=1).stderr


def test_word_gives_its_notes_and_code_but_not_its_contents_list(run):
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{key}"><w:name w:val="{name}"/></w:style>'
        for key, name in (("Verzeichnis1", "toc 1"), ("Code", "Source Code"))
    )
    body = (
        paragraph("Dredging 4", "Verzeichnis1")
        + paragraph("It silts up.", then='<w:r><w:footnoteReference w:id="2"/></w:r>')
        + paragraph("dredge()", "Code")
        + paragraph("rest()", "Code")
    )
    notes = f'<w:footnote w:id="2">{paragraph("Pilots say so.")}</w:footnote>'
    found = text_in(run, "a.docx", word_file(body, styles=styles, footnotes=notes))
    assert found == "It silts up.[1]\n\ndredge()\nrest()\n\nPilots say so."


def numbered_word_file(items):
    """Each item is a list's id, a level and a text. List 2 starts again, and 3 has bullets."""

    def definition(key, *levels):
        rules = (
            f'<w:lvl w:ilvl="{level}"><w:start w:val="1"/><w:numFmt w:val="{form}"/>'
            f'<w:lvlText w:val="{text}"/></w:lvl>'
            for level, (form, text) in enumerate(levels)
        )
        return f'<w:abstractNum w:abstractNumId="{key}">{"".join(rules)}</w:abstractNum>'

    def place(key, level):
        return (
            f'<w:pPr><w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{key}"/></w:numPr></w:pPr>'
        )

    clauses = [("decimal", "%1."), ("decimal", "%1.%2"), ("lowerLetter", "(%3)")]
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>'
    numbering = definition(7, *clauses, ("upperRoman", "%4")) + definition(8, ("bullet", "o"))
    for key, shared, override in ((1, 7, ""), (2, 7, restart), (3, 8, "")):
        numbering += f'<w:num w:numId="{key}"><w:abstractNumId w:val="{shared}"/>{override}</w:num>'
    body = "".join(
        f"<w:p>{place(key, level)}<w:r><w:t>{text}</w:t></w:r></w:p>"
        if key
        else paragraph(text, "Heading1")
        for key, level, text in items
    )
    styles = f'<w:style w:styleId="Heading1"><w:name w:val="heading 1"/>{place(1, 0)}</w:style>'
    return word_file(body, numbering=numbering, styles=styles)


def test_word_gives_the_numbers_that_it_shows(run):
    places = [(1, 0), (1, 1), (1, 2), (1, 2), (1, 3), (1, 3), (1, 1), (1, 2), (3, 0), (1, 0)]
    places += [(1, 1), (2, 0), (2, 0), (9, 0)]
    found = text_in(run, "a.docx", numbered_word_file([(*place, "Pay.") for place in places]))
    numbers = [item.removesuffix("Pay.").strip() for item in found.split("\n\n")]
    assert "|".join(numbers) == "1.|1.1|(a)|(b)|I|II|1.2|(a)||2.|2.1|1.|2.|"


def test_a_number_stays_with_its_clause_and_hides_no_title_or_speaker(run):
    items = []
    for title, said in zip(("Baking", "Stars", "Football"), sections(), strict=True):
        items += [(None, 0, title), *((1, 1, sentence) for sentence in said)]
    found = documents(read(run, "a.docx", numbered_word_file(items)))[0]["segments"]
    assert [s["title"] for s in found] == ["Baking", "Stars", "Football"]
    assert found[1]["text"].startswith("2. Stars\n\n2.1 ")
    found = documents(read(run, "a.docx", numbered_word_file(items[1:13]), "--segments 12"))
    assert [s["text"].split()[0] for s in found[0]["segments"]] == [f"1.{n}" for n in range(1, 13)]
    turns = [(1, 0, f"{('Ann', 'Bo')[i % 2]}: {said}") for i, said in enumerate(sentences())]
    found = documents(read(run, "a.docx", numbered_word_file(turns)))[0]["segments"]
    assert found[0]["speakers"] == ["Ann", "Bo"] and found[1]["text"].startswith("13. Ann")


@pytest.mark.parametrize(
    ("markup", "shown"),
    [
        ("<ol><li>A<li><p>B<p>C</ol><ul><li>D</ul>", "1. A|2. B|C|D"),
        ("<ol start=4><li>A<li value=9>B<li>C</ol>", "4. A|9. B|10. C"),
        ("<ol reversed><li>A<li hidden>X<li>B</ol>", "2. A|1. B"),
        ("<ol reversed start=1 type=i><li>A<li>B<li>C</ol>", "i. A|0. B|-1. C"),
        ("<ol type=a start=26><li>A<li>B<li type=I value=1994>C</ol>", "z. A|aa. B|MCMXCIV. C"),
        ("<ol start=x type=x><div><li value>A</li></div><li>B</ol>", "1. A|2. B"),
        ("<ol><li>A<ul><li>B</ul><li><ol type=A><li>C</ol></ol>", "1. A|B|2. A. C"),
        ("<ol><li><img alt=X></li><li>A</ol><p>B", "1.|2. A|B"),
        ("<ol style='list-style: none'><li>A<li style='list-style-type:lower-roman'>B", "A|ii. B"),
        ("<ol><li><pre>A</pre></ol>", "1. A"),
        ("<table><tr><th>A<td><ol><li>B<li>C</ol></table>", "A | 1. B 2. C"),
    ],
)
@pytest.mark.filterwarnings("ignore:Set aside")
def test_html_gives_the_numbers_that_a_browser_shows(run, markup, shown):
    assert text_in(run, "a.html", markup).replace("\n\n", "|") == shown


def test_a_book_and_a_mail_give_their_list_numbers(run):
    markup = "<ol><li>Mix.</li><li>Bake.</li></ol>"
    for name, data in (
        ("a.epub", epub([("Bread", markup)])),
        ("a.eml", f"Subject: Bread\nContent-Type: text/html\n\n{markup}"),
    ):
        assert text_in(run, name, data) == "Bread\n\n1. Mix.\n\n2. Bake."


def test_an_html_list_number_hides_no_speaker(run):
    turns = "".join(f"<li>{('Ann', 'Bo')[i % 2]}: {said}" for i, said in enumerate(sentences()))
    found = documents(read(run, "a.html", f"<ol>{turns}</ol>"))[0]["segments"]
    assert found[0]["speakers"] == ["Ann", "Bo"] and found[1]["text"].startswith("13. Ann")


def test_word_equations_are_not_dropped_in_silence(run):
    equation = "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>"
    assert "equations" in read(run, "a.docx", word_file(paragraph(TEXT, then=equation))).stderr
    assert not read(run, "a.docx", word_file(paragraph(TEXT))).stderr


def test_a_word_file_without_its_suffix_is_told_the_option(run):
    assert "--input-format" in read(run, "report", word_file(paragraph(TEXT)), code=1).stderr


@pytest.mark.parametrize(
    ("first_page", "kept"),
    [('<a href="c%201.xhtml">Tides</a>', ""), ("A preface.", "Front\n\nA preface.\n\n")],
)
def test_an_epub_2_contents_page_goes_unless_it_holds_prose(run, first_page, kept):
    guide = '<guide><reference type="toc" href="c%200.xhtml#top"/></guide>'
    book = epub([("Front", first_page), ("Tides", "They ebb.")], guide)
    assert text_in(run, "a.epub", book) == f"{kept}Tides\n\nThey ebb."


def book_of_a_picture_and_a_page(fallback="", **other_files):
    items = (
        f'<item id="map" href="map.png" media-type="image/png" {fallback}/>'
        '<item id="words" href="words.xhtml" media-type="application/xhtml+xml"/>'
        '<item id="page" href="page.xhtml" media-type="application/xhtml+xml"/>'
    )
    spine = '<itemref idref="map"/><itemref idref="page"/>'
    files = {
        "META-INF/container.xml": '<container><rootfile full-path="book/p.opf"/></container>',
        "book/p.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>",
        "book/words.xhtml": "<html><body><p>A map of the bay.</p></body></html>",
        "book/page.xhtml": "<html><body><p>The tide ebbs.</p></body></html>",
    }
    return zipped(files | {f"META-INF/{name}.xml": xml for name, xml in other_files.items()})


def test_a_picture_in_the_spine_gives_its_fallback_or_a_warning(run):
    book = book_of_a_picture_and_a_page('fallback="words"')
    assert text_in(run, "a.epub", book) == "A map of the bay.\n\nThe tide ebbs."
    assert "book/map.png" in read(run, "a.epub", book_of_a_picture_and_a_page()).stderr


@pytest.mark.parametrize(("locked", "code"), [("book/page.xhtml", 1), ("book/font.otf", 0)])
def test_an_epub_is_refused_only_if_its_text_is_encrypted(run, locked, code):
    listed = f'<encryption><CipherReference URI="{locked}"/></encryption>'
    result = read(run, "a.epub", book_of_a_picture_and_a_page(encryption=listed), code=code)
    assert ("encrypted" in result.stderr) == bool(code)


@pytest.mark.parametrize(
    "marked",
    [
        "<math><semantics><mi>tide</mi><annotation>\\\\mathit{tide}</annotation></semantics></math>",
        "<ruby>tide<rp>(</rp><rt>taid</rt><rp>)</rp></ruby>",
        'ti<span epub:type="pagebreak" role="doc-pagebreak">12</span>de',
        'ti<span epub:type="pagebreak">12</span>de',
        'tide<a class="footnote-back" role="doc-backlink" href="#n">↩</a>',
    ],
)
def test_what_stands_beside_a_word_does_not_enter_it(run, marked):
    sentence = f"The {marked} ebbs."
    assert text_in(run, "a.epub", epub([("Sea", sentence)])) == "Sea\n\nThe tide ebbs."
    assert text_in(run, "a.html", f"<main><p>{sentence}</p></main>") == "The tide ebbs."


WEB_ARCHIVE = """MIME-Version: 1.0
Content-Type: text/html
Content-Transfer-Encoding: quoted-printable

<p>The tide flo=
ods.</p>"""


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("part.docx", word_file(paragraph("The tide floods."))),
        ("part.txt", "The tide floods."),
        ("part.html", "<p>The tide floods.</p>"),
        ("part.mhtml", WEB_ARCHIVE),
    ],
    ids=["docx", "txt", "html", "mhtml"],
)
def test_word_gives_the_text_of_an_embedded_file(run, name, data):
    links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    body = f'{paragraph("Before.")}<w:altChunk xmlns:r="{links}" r:id="x"/>'
    files = {
        "word/document.xml": f"<w:document {SPACES}><w:body>{body}</w:body></w:document>",
        "word/_rels/document.xml.rels": (
            f'<Relationships><Relationship Id="x" Type="{links}/aFChunk" Target="{name}"/>'
            "</Relationships>"
        ),
        f"word/{name}": data,
    }
    assert text_in(run, "a.docx", zipped(files)) == "Before.\n\nThe tide floods."
