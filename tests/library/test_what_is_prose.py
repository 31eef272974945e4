"""What is not the author's prose shapes no result, and prose is read wherever it stands."""

import csv
import io
import warnings
from email.message import EmailMessage

import pytest
from cli_fixtures import CASES, documents, read, text_of
from samples import sections, sentences

import topicseg
from topicseg.formats.inputs.arguments import Reader
from topicseg.integrations import chunks
from topicseg.io.escaping import csv_text

NOTICE = "This message is confidential. If it came in error, delete it and tell the sender."
PARAGRAPHS = [" ".join(section) for section in sections((8, 8, 8))]
PICTURE = "data:image/png;base64," + "iVBORw0KGgo+/" * 400


def seen(texts, **options):
    contents = Reader(**options).contents(texts)
    return [content.plain_text(0, len(content.text)) for content in contents]


def page(body):
    return f"<!doctype html><body>{body}</body>"


@pytest.mark.parametrize("name", ["disclaimer.csv", "sign-offs.csv", "html-in-rows.csv"])
def test_tickets_get_the_themes_of_their_own_words(name):
    found = topicseg.themes(CASES / name)
    assert sorted((t.keywords[0], t.size) for t in found.themes) == [
        ("parcel", 10),
        ("password", 10),
        ("refund", 10),
    ]
    rows = list(csv.DictReader(io.StringIO((CASES / name).read_text())))
    assert ["".join(s.text for s in d) for d in found.documents] == [row["text"] for row in rows]


@pytest.mark.parametrize(
    "frame",
    [
        "{text} " + NOTICE,
        NOTICE + "\n\n{text}",
        "Hi {name}, {text}\nRegards, {name} Ode",
        "Dear Mr {name},\r\n\r\n{text}\r\n\r\nBest wishes\r\n{name} Ode\r\nSales manager",
        "Ticket {number} was opened by web form\n{text}",
        "<html><style>p {{ color: red }}</style><p class=x>{text}&nbsp;</p><!-- end --></html>",
        "&lt;b&gt;{text}&lt;/b&gt;",
        f'{{text}} <img src="{PICTURE}">',
    ],
)
def test_what_frames_half_of_the_texts_is_masked(frame):
    texts, names = sentences((10, 10)), ["Ada", "Ben", "Cy", "Dee", "Eve", "Fay", "Gus"]
    framed = [
        frame.format(text=text, name=names[i % 7], number=i) if i % 2 else text
        for i, text in enumerate(texts)
    ]
    assert seen(framed) == texts


def test_what_recurs_but_is_the_subject_stays():
    own = sentences((12,))
    frequent = [f"My parcel is late. Order {n}." for n in range(12)] + own
    assert all("parcel is late" in text for text in seen(frequent)[:12])
    subject = [f"Password reset, {text}" for text in own[:4]]
    subject += [f"Please reset my password for {text}" for text in own[4:]]
    assert seen(subject) == subject
    versions = [" ".join([*sentences((60,)), text]) for text in sentences((0, 5))]
    assert seen(versions) == versions
    noticed = [f"{text} {NOTICE}" for text in own]
    assert seen(noticed, keep_all=True) == noticed
    assert seen(["If a <b and c> d, write <name> to <ada@example.org>."])[0].count("<") == 3


def test_a_notice_in_every_file_of_a_folder_is_in_no_title_and_no_segment_alone(run):
    texts = ["\n\n".join(map(" ".join, sections((8, 8), seed=seed))) for seed in range(5)]
    files = {f"in/{i}.txt": f"{text}\n\n{NOTICE}\n" for i, text in enumerate(texts)}
    found = documents(run("segment in --segments 3 --format json", files))
    assert list(map(text_of, found)) == list(files.values())
    for last in (document["segments"][-1] for document in found):
        assert not last["text"].startswith("This message") and "sender" not in last["keywords"]


def test_a_sound_label_is_no_segment_by_itself():
    found = topicseg.segment(CASES / "music-tags.vtt")
    assert [part.title for part in found] == ["Bees", "Sailing boat", "Clay"]


def test_a_survey_has_no_answer_in_its_further_header_rows(run):
    given = {"a.csv": (CASES / "three-header-rows.csv").read_text()}
    result = run("themes a.csv --field Q2 --format rows", given)
    rows = list(csv.reader(io.StringIO(result.stdout)))
    assert [row[:4] for row in rows] == list(csv.reader(io.StringIO(given["a.csv"])))
    assert [bool(row[4]) for row in rows[1:]] == [False] * 2 + [True] * 30
    assert "header row" in result.stderr
    lines = ["age,score,text", "N/A,N/A,Fine", *(f"{n},{n},Good" for n in range(9))]
    assert len(documents(read(run, "b.csv", "\n".join(lines)))) == 10


def rows_in_markdown():
    rows = (f"| {n} | {text} | Chair |\n" for n, text in enumerate(PARAGRAPHS, 1))
    return "| Item | Notes | Who |\n| - | - | - |\n" + "".join(rows)


@pytest.mark.parametrize(
    ("name", "data", "openings"),
    [
        ("minutes-in-table.docx", None, ["2 | A sailing boat", "3 | The potter"]),
        ("layout-table.html", None, ["A sailing boat", "The potter"]),
        ("a.md", rows_in_markdown(), ["| 2 | ", "| 3 | "]),
        ("a.html", page("<pre>" + "\n\n".join(PARAGRAPHS) + "</pre>"), PARAGRAPHS[1:]),
    ],
)
def test_prose_in_a_table_can_be_cut(run, name, data, openings):
    _, *later = documents(read(run, name, data, "--segments 3"))[0]["segments"]
    assert [s["text"][: len(x)] for s, x in zip(later, openings, strict=True)] == openings


def test_a_table_of_numbers_and_a_listing_with_comments_stay_whole(run):
    numbers = "".join(f"<tr><td>Hive {n}</td><td>{n}</td></tr>" for n in range(200))
    listing = "\n\n".join(f"# {sentence}" for sentence in sentences((30,)))
    for body in (f"<table>{numbers}</table>", f"<pre>{listing}</pre>"):
        assert len(documents(read(run, "a.html", page(body), "--segments 3"))[0]["segments"]) == 1


def test_an_interview_in_a_table_has_its_speakers(run):
    found = topicseg.segment(CASES / "interview-table.docx")
    assert {name for part in found for name in part.speakers} == {"Interviewer", "Ada"}
    assert [part.start_time for part in found] == [0, 40, 80]
    assert not {"interviewer", "ada"} & {word for part in found for word in part.keywords}
    said = enumerate(sentences((6,)))
    rows = "".join(f"<tr><td>{('Ada', 'Ben')[i % 2]}</td><td>{s}</td></tr>" for i, s in said)
    table = page(f"<table><tr><th>Who</th><th>Words</th></tr>{rows}</table>")
    assert documents(read(run, "a.html", table))[0]["segments"][0]["speakers"] == ["Ada", "Ben"]


def test_merged_cells_keep_their_columns(run, tmp_path):
    assert "\nNorth | June | 12\n | July | 19\n" in text_of(
        documents(read(run, "merged-cells.html"))[0]
    )
    table = pytest.importorskip("docx").Document()
    cells = table.add_table(2, 3)
    cells.cell(0, 0).merge(cells.cell(0, 1)).text, cells.cell(0, 2).text = "Total", "31"
    for column, text in enumerate(["North", "June", "12"]):
        cells.cell(1, column).text = text
    table.save(tmp_path / "a.docx")
    assert topicseg.segment(tmp_path / "a.docx")[0].text.startswith("Total |  | 31\nNorth | June")


def test_a_headings_link_mark_is_no_part_of_it(run):
    found = topicseg.segment(CASES / "heading-links.html", segments=3)
    assert [(s.title, *s.headings) for s in found] == [(x, x) for x in ("Bees", "Boats", "Clay")]
    assert topicseg.segment("## Bees [#](#bees)\n\nThey fly.", markdown=True)[0].title == "Bees"
    for heading in ('Bees <a href="#h">Permalink</a>', '<a href="#h">Bees</a>'):
        html = page(f'<h2 id="h">{heading}</h2><p>They fly.</p>')
        assert documents(read(run, "a.html", html))[0]["segments"][0]["title"] == "Bees"


def test_a_name_alone_sets_no_prose_aside(run):
    assert "You may leave the trial" in topicseg.segment(CASES / "consent.html")[-1].text
    links = '<li><a href="a">Prev</a></li><li>The Bee Book</li><li><a href="b">Next</a></li>'
    html = page(
        f'<ul class="docnav">{links}</ul><div id="cookies">Bake the cookies until brown.</div>'
        '<div id="cookie-bar">Nous utilisons des cookies.</div>'
    )
    found = documents(read(run, "a.html", html))[0]
    assert text_of(found).strip() == "Bake the cookies until brown."
    assert [part["reason"] for part in found["set_aside"]] == ["menu", "notice"]


@pytest.mark.parametrize("picture", [f"![]({PICTURE})", f'<img src="{PICTURE}">', None])
def test_a_picture_fills_no_chunk(picture):
    inline = f"{PARAGRAPHS[0]} {picture}\n\n{PARAGRAPHS[1]}"
    text = inline if picture else (CASES / "image-at-end.md").read_text()
    options = {"markdown": True, "max_size": 500, "size_in": "chars"}
    found = topicseg.segment(text, **options)
    assert "".join(part.text for part in found) == text and len(found) <= 4
    for sent in [part.embed_text for part in found] + [p.text for p in chunks(text, options)]:
        assert len(sent) <= 500 and "base64" not in sent


def test_a_saved_mail_is_decoded(run):
    found = documents(read(run, "message.eml"))[0]
    assert text_of(found).startswith("Notes\n\nThe bees") and "many thousands" in text_of(found)
    assert found["fields"] == {"from": "a@example.org", "to": "b@example.org"}
    mail = EmailMessage()
    mail["Subject"] = "Café"
    mail.set_content("<p>Crème</p><p>brûlée</p>", "html", charset="latin-1", cte="base64")
    mail.add_attachment(b"1", "application", "pdf", filename="menu.pdf")
    with warnings.catch_warnings(action="default"):
        result = read(run, "saved", mail.as_bytes())
    assert text_of(documents(result)[0]) == "Café\n\nCrème\n\nbrûlée"
    assert "not read: menu.pdf" in result.stderr


def test_a_mail_whose_page_has_no_body_keeps_its_subject(run):
    mail = EmailMessage()
    mail["Subject"] = "Tides"
    mail.set_content("<frameset><frame></frameset>", "html")
    assert text_of(documents(read(run, "a.eml", mail.as_bytes()))[0]) == "Tides"


@pytest.mark.parametrize(
    ("name", "data", "advice"),
    [
        ("a.tex", r"\section{Bees} They fly.", "pandoc"),
        ("a.txt", "% notes\n\\documentclass{article}", "pandoc"),
        ("a.ipynb", '{"cells": []}', "pandoc"),
        ("a.xlsx", b"PK\x03\x04\0\0", "as CSV"),
        ("a.ass", "[Script Info]\nTitle: a", "ffmpeg"),
        ("a.mbox", "From ada Mon\nSubject: a", ".eml"),
    ],
)
def test_a_kind_that_is_not_read_is_refused_with_a_way_to_convert_it(run, name, data, advice):
    assert advice in read(run, name, data, code=1).stderr


@pytest.mark.parametrize(
    "cell", ["+44 20 7946 0001", "+1 (555) 010-9999", "-5%", "-", "- too late!", "@ada thanks"]
)
def test_a_cell_that_is_no_formula_is_written_as_it_is(cell):
    assert csv_text([[cell]]) == f"{cell}\n"


@pytest.mark.parametrize(
    "cell", ["=1", " =A1", "\t=1", "+SUM(A1)", "@sum (1)", "-2+3", "+A1", "-cmd|' /C x'!A0"]
)
def test_a_cell_that_would_run_is_guarded(cell):
    assert csv_text([[cell]]) == f"'{cell}\n"


def test_each_warning_of_the_library_names_its_file(tmp_path):
    for name in ("a.txt", "b.txt"):
        (tmp_path / name).write_bytes("Un café noir.".encode("cp1252"))
    with pytest.warns(UserWarning, match="cp1252") as caught:
        topicseg.themes(tmp_path)
    assert [str(w.message).split(": ")[0] for w in caught] == [
        str(tmp_path / name) for name in ("a.txt", "b.txt")
    ]
