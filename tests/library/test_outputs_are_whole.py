"""Whatever shows a user's text has all of it, and what is written fits where it is put."""

import csv
import io
import json
import re
import unicodedata
from collections import Counter
from html import unescape
from itertools import pairwise

import pytest
from cli_fixtures import CASES, stamp, vtt
from markdown_it import MarkdownIt
from samples import sentences
from selectolax.lexbor import LexborHTMLParser

import topicseg
from topicseg.document.toc import Places
from topicseg.formats.plain import content_of

NEWEST = CASES / "b6407b4"
FILES = sorted(path for path in CASES.rglob("*") if path.is_file())
# These two are not texts, and are refused.
TEXTS = [path for path in FILES if path.name not in ("damaged-themes.json", "chunks.json")]
PICTURE = r"data:[\w/+]+;base64,[\w+/=]+"
SUBTITLE_SYNTAX = r"WEBVTT|-->.*|<[^<>]*>|\{[^{}]*\}|&\w+;|\\N|\bcue-\d+"


def words(text):
    plain = unicodedata.normalize("NFC", re.sub(PICTURE, "", text))
    return Counter(re.findall(r"[\u3040-\u9fff]|[^\W\d_\u3040-\u9fff]+", plain))


def page_text(page):
    return " ".join(node.text() for node in LexborHTMLParser(page).css("section div > *"))


def passages(page):
    groups = json.loads(LexborHTMLParser(page).css_first("#passages").text())
    return " ".join(passage[1] for group in groups for passage in group)


def json_text(lines):
    parts = [part for line in lines.splitlines() for part in json.loads(line)["segments"]]
    return " ".join(" ".join([part["text"], *part.get("speakers", ())]) for part in parts)


def cells(table):
    return " ".join(cell for row in csv.reader(io.StringIO(table, newline="")) for cell in row)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("path", TEXTS, ids=lambda path: path.name)
def test_every_output_that_holds_text_has_every_word_and_speaker(path):
    cut, themed = topicseg.segment_many(path, workers=1), topicseg.themes(path, themes=1)
    outputs = {
        "json": json_text(cut.format("json")),
        "csv": cells(cut.format("csv")),
        "markdown": cut.format("markdown"),
        "page": page_text(cut.format("html")),
        "rows": cells(themed.format("rows")),
        "themes' page": passages(themed.format("html")),
    }
    contents = [document._content for document in cut]
    wanted = words(" ".join(content.text for content in contents))
    # A name is shown once for a turn, however many of its cues have it.
    labels = words(" ".join(c.text[a:b] for c in contents for a, b in c.labels if c.times))
    speakers = words(" ".join({turn.speaker for content in contents for turn in content.turns}))
    for name, text in outputs.items():
        assert not (wanted - labels | speakers) - words(text), name

    # The words of these can be read directly.
    if path.suffix in (".txt", ".md", ".srt", ".vtt", ".sbv") and path.name != "stray-byte.txt":
        saved = path.read_bytes().decode(errors="ignore")
        saved = re.sub(SUBTITLE_SYNTAX, " ", saved) if contents[0].times else saved
        aside = words(" ".join(part.text for document in cut for part in document.set_aside))
        kept = words(unescape(outputs["json"])) + words(outputs["json"]) + aside
        assert not {word for word in words(saved) if word.isascii()} - set(kept) - {"http", "https"}


def test_a_page_shows_what_the_methods_do_not_see():
    shown = page_text(topicseg.segment(NEWEST / "brackets.srt").format("html"))
    assert "We paid [inaudible] dollars to [REDACTED] last year." in shown
    assert "(Never give it to children.) DO NOT MIX THESE CHEMICALS" in shown


@pytest.mark.parametrize("form", ["html", "markdown", "outline", "toc", "minutes"])
def test_a_pictures_data_is_not_shown(form):
    shown = topicseg.segment(f"<img src=data:image/png;base64,{'QUJD' * 50}> A dry dock.")
    assert "QUJD" not in shown.format(form)


@pytest.mark.parametrize(
    "lines",
    [
        (NEWEST / "chat.txt").read_text().splitlines(),
        [
            f"{name}: {said}"
            for name, said in zip(["ann", "bob"] * 9, sentences((9, 9)), strict=True)
        ],
        [f"[10:0{i}] worker {i} wrote the nightly backup to its disk" for i in range(9)],
    ],
)
def test_each_message_has_its_own_line(lines):
    found = topicseg.segment("\n".join(lines), unit="line")
    for page in (found.format("html"), MarkdownIt().render(found.format("markdown"))):
        blocks = LexborHTMLParser(page).css("section p" if "<section" in page else "p")
        assert [line for block in blocks for line in block.text().splitlines()] == lines


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("command", ["segment", "themes"])
def test_a_page_names_the_files_and_pages_that_were_passed_over(run, tmp_path, command):
    from reportlab.pdfgen.canvas import Canvas

    canvas = Canvas(scan := io.BytesIO())
    for line in (sentences()[0], "", sentences()[20]):
        canvas.drawString(70, 700, line)
        canvas.showPage()
    canvas.save()
    run(f"{command} in --html a.html", {"in/scan.pdf": scan.getvalue(), "in/<b>.pptx": "slides"})
    function = topicseg.themes if command == "themes" else topicseg.segment_many
    for page in (
        (tmp_path / "a.html").read_text("utf-8"),
        function(tmp_path / "in").format("html"),
    ):
        named = LexborHTMLParser(page).css_first(".failures").text()
        assert "scan.pdf: No text on page 2" in named and "<b>.pptx" in named


def test_markdown_names_each_turns_speaker():
    written = topicseg.segment(NEWEST / "vote.vtt").format("markdown")
    assert re.findall(r"\*\*(\w+):\*\* I vote in favour", written) == ["Ann", "Bob", "Cy"]


def test_a_chunk_that_overlaps_has_its_own_heading_path():
    _, guests = topicseg.segment(NEWEST / "overlap.md", max_size=40, overlap=6)
    assert guests.embed_text == f"Router manual\n\n{guests.text}" and guests.overlap


@pytest.mark.parametrize(
    "formula",
    [
        "$$\nY = n . \\text{Crates in a row. } P = Y .\n\\text{Its price. } G = P .\n$$\n",
        "$$\na . B\n=\n- c . D\n\n+ e\n$$\n",
        "$$ a . \\text{Then. } B = c . \\text{So. } D $$ (1)\n",
        "\\[\na . \\text{Then. } B\n\\]\n",
        "\\begin{align*}\na . \\text{Then. } B\n\\end{align*}\n",
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_formula_stays_whole(formula, gap):
    text = gap.join([" ".join(sentences((3,))), formula.rstrip(), " ".join(sentences((3,)))])
    for size in range(22, 60, 6):
        found = topicseg.segment(text, markdown=True, max_size=size)
        assert any(formula in part.text and not part.headings for part in found)


@pytest.mark.parametrize("overlap", [2, 5, 9])
def test_an_overlap_takes_no_part_of_a_row_a_line_of_code_or_a_formula(overlap):
    table = "| Item | Count |\n| --- | --- |\n" + "".join(
        f"| green pear {i} | {i} |\n" for i in range(12)
    )
    code = "```sh\n" + "".join(f"# step {i}\nmake part{i} now\n" for i in range(9)) + "```\n"
    formula = "$$\n" + "a + b - c . \\\\\n" * 4 + "$$\n"
    text = "\n".join([table, f"{sentences()[0]}\n", code, formula, sentences()[20]])
    found = topicseg.segment(text, markdown=True, max_size=30, overlap=overlap)
    assert all(len(part.embed_text.split()) <= 30 for part in found)
    assert any(formula in part.text for part in found)
    solid = [range(text.index(x), text.index(x) + len(x)) for x in (table, code, formula)]
    assert all(text[s.start - 1] == "\n" for s in found[1:] if any(s.start in x for x in solid))


def test_mathml_keeps_its_signs(tmp_path):
    half = "<mfrac><mn>1</mn><mrow><mn>2</mn><mo>+</mo><mi>x</mi></mrow></mfrac>"
    formulas = (half, "<msup><mn>10</mn><mn>3</mn></msup>", "<msqrt><mn>9</mn></msqrt>")
    (tmp_path / "a.html").write_text(" and ".join(f"<math>{x}</math>" for x in formulas))
    assert topicseg.segment(tmp_path / "a.html")[0].text.strip() == "1/(2+x) and 10^3 and √9"


def test_a_short_chat_keeps_its_speakers(tmp_path):
    said = zip(("Ann", "Bob", "Ann", "Cy"), sentences(), strict=False)
    lines = (f"10:0{i}:01 From {who} to Everyone:\n\t{s}\n" for i, (who, s) in enumerate(said))
    (tmp_path / "a.txt").write_text("".join(lines))
    assert topicseg.segment(tmp_path / "a.txt")[0].speakers == ("Ann", "Bob", "Cy")


def test_dollars_that_open_a_line_are_no_formula():
    text = "$$ is what it costs. It is dear.\n\nA cheap one is $$\n"
    assert [block.kind for block in content_of("", text, True).blocks] == ["prose", "prose"]


@pytest.mark.parametrize("size", [None, 8, 12, 20, 40])
def test_a_listing_in_html_is_fenced_for_embedding(size):
    found = topicseg.segment(NEWEST / "code.html", max_size=size)
    tokens = [token for part in found for token in MarkdownIt().parse(part.embed_text or "")]
    code = "".join(token.content for token in tokens if token.type == "fence")
    assert code == "backup --all\n# keep a week\nprune --days 7\n"
    assert not size or all(len(part.embed_text.split()) <= size for part in found)


def with_speakers(tmp_path, form):
    """Write a meeting in which each speaker has three cues, and names stand outside the text."""
    said = [(("Ann Lee", "Bob")[i // 3 % 2], s) for i, s in enumerate(sentences())]
    files = {
        "vtt": vtt(f"<v {who}>{s}" for who, s in said),
        "json": json.dumps(
            [
                {"start": 5 * i, "end": 5 * i + 5, "speaker": who, "text": s}
                for i, (who, s) in enumerate(said)
            ]
        ),
    }
    (tmp_path / f"a.{form}").write_text(files[form])
    return tmp_path / f"a.{form}", [(who, word) for who, s in said for word in s.split()]


@pytest.mark.parametrize("form", ["vtt", "json"])
@pytest.mark.parametrize(("size", "overlap"), [(None, 0), (6, 0), (25, 0), (25, 6), (70, 12)])
def test_the_text_to_embed_says_who_spoke_each_word(tmp_path, form, size, overlap):
    path, expected = with_speakers(tmp_path, form)
    heard = []
    for part in topicseg.segment(path, max_size=size, overlap=overlap):
        assert not size or len(part.embed_text.split()) <= size
        opening, *turns = re.split(r"(Ann Lee|Bob): ", part.embed_text)
        assert not opening
        pairs = zip(turns[::2], turns[1::2], strict=True)
        spoken = [(who, word) for who, s in pairs for word in s.split()]
        heard += spoken[len(part.text[: part.overlap].split()) :]
    assert heard == expected


@pytest.mark.parametrize("size", range(4, 16))
def test_a_sentence_that_just_fits_makes_room_for_its_speaker(tmp_path, size):
    path, _ = with_speakers(tmp_path, "vtt")
    for part in topicseg.segment(path, max_size=size):
        assert len(part.embed_text.split()) <= size
        assert all(f"{who}: " in part.embed_text for who in part.speakers)


@pytest.mark.parametrize("overlap", [0, 9])
@pytest.mark.parametrize("size", range(40, 100, 7))
def test_speakers_stay_where_tokens_do_not_add_up(tmp_path, size, overlap):
    def tokens(text):
        return len(text) // 4 + 2

    path, _ = with_speakers(tmp_path, "vtt")
    for part in topicseg.segment(path, max_size=size, overlap=overlap, size_in=tokens):
        assert tokens(part.embed_text) <= size
        assert all(f"{who}: " in part.embed_text for who in part.speakers)


def test_a_label_in_the_text_is_not_given_twice():
    text = "".join(f"{('Ann', 'Bob')[i % 2]}: {s}\n" for i, s in enumerate(sentences()))
    found = topicseg.segment(text, max_size=40)
    assert found[0].speakers == ("Ann", "Bob")
    assert "".join(part.embed_text for part in found) == text


def test_a_description_fits_youtube_and_keeps_the_clearest_cuts(tmp_path):
    (tmp_path / "a.vtt").write_text(vtt(sentences((8,) * 20), step=12))
    found = topicseg.segment(tmp_path / "a.vtt", segments=120, titles=lambda _: "é" * 50)
    with pytest.warns(UserWarning, match="5,000 bytes"):
        written = found.format("youtube")
    assert 4880 < len(written.encode()) <= 5000
    changes = {
        stamp(96 * topic + off)[3:8] for topic in range(20) for off in (-12, 0, 12)[not topic :]
    }
    assert {line.split()[0] for line in written.splitlines()} <= changes  # within one cue

    (tmp_path / "a.toc").write_text(found.format("toc"), "utf-8")
    with pytest.raises(topicseg.TopicsegError, match="too long for a description"):
        topicseg.segment(tmp_path / "a.vtt", toc=tmp_path / "a.toc", chapters=True)


@pytest.mark.parametrize("starts", [(0, 0, 5, 9), (0, 5, 5, 9), (0, 5, 9, 9)])
def test_no_chapter_of_a_track_is_of_no_length(tmp_path, starts):
    spans = zip(pairwise([*starts, starts[-1]]), sentences((1,) * 4), strict=True)
    cues = (f"{stamp(start)} --> {stamp(end)}\n{said}\n" for (start, end), said in spans)
    (tmp_path / "a.vtt").write_text("\n".join(["WEBVTT\n", *cues]))
    track = topicseg.segment(tmp_path / "a.vtt", segments=4).format("vtt")
    assert re.findall(r"(\S+) --> (\S+)", track) == [(stamp(0), stamp(5)), (stamp(5), stamp(9))]


def test_the_work_for_a_table_of_contents_grows_with_a_text_of_repeated_lines():
    def words_read(lines):
        class Counted(list):
            reads = 0

            def __getitem__(self, number):
                Counted.reads += 1
                return super().__getitem__(number)

        line = "The pump was checked and found sound.\n"
        places = Places(content_of("", line * lines))
        vars(places)["_words"] = tuple(map(Counted, places._words))
        for number in range(lines - 3):
            quoted, occurrence = places.words_at(number * len(line))
            assert places.of_words(quoted, occurrence) == [number * len(line)]
        return Counted.reads

    assert words_read(400) < 2.2 * words_read(200)
