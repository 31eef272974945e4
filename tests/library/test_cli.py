import csv
import io
import json
import re
import subprocess
import sys
import textwrap
import threading
import unicodedata

import pytest
from cli_fixtures import stamp
from reportlab.pdfgen.canvas import Canvas
from samples import sections, sentences

from topicseg.cli import batch

SENTENCES = sentences()
TEXT = " ".join(SENTENCES)


def segments(run, name, data, flags=""):
    return json.loads(run(f"segment {name} --format json {flags}", {name: data}).stdout)["segments"]


def firsts(found):
    return [segment["first_unit"] for segment in found]


SRT = "".join(
    f"{i + 1}\n{stamp(5 * i, ',')} --> {stamp(5 * i + 5, ',')}\n<i>{s}</i>\n\n"
    for i, s in enumerate(SENTENCES)
)
VTT = "WEBVTT\n\n" + "".join(
    f"NOTE a remark\n\ncue-{i}\n{stamp(5 * i)} --> {stamp(5 * i + 5)} align:start\n<v Host>{s}\n\n"
    for i, s in enumerate(SENTENCES)
)
ROLLING = "WEBVTT\n\n" + "".join(
    f"{stamp(5 * i)} --> {stamp(5 * i + 4)}\n{SENTENCES[i - 1] if i else ' '}\n<c>{s}</c>\n\n"
    f"{stamp(5 * i + 4)} --> {stamp(5 * i + 5)}\n{s}\n \n\n"
    for i, s in enumerate(SENTENCES)
)
TIMED = [{"start": 5 * i, "end": 5 * i + 5, "text": f" {s}"} for i, s in enumerate(SENTENCES)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_as_people_save_it_gives_the_same_cuts(run, encoding, newline):
    text = (newline * 2).join(
        textwrap.fill(" ".join(s), 70).replace("\n", newline) for s in sections(language="fr")
    )
    found = segments(run, "a.txt", text.encode(encoding))
    assert firsts(found) == [0, 12, 24]
    assert "".join(segment["text"] for segment in found) == text


def test_decomposed_accents_give_the_same_keywords(run):
    text = " ".join(sentences(language="fr"))
    plain, decomposed = (
        segments(run, "a.txt", unicodedata.normalize(f, text)) for f in ("NFC", "NFD")
    )
    assert [s["keywords"] for s in plain] == [s["keywords"] for s in decomposed]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.srt", SRT),
        ("a.SRT", SRT.replace("\n", "\r\n").encode("utf-16")),
        ("a.vtt", VTT),
        ("rolling.vtt", ROLLING),
        ("no_suffix", VTT),
        ("a.json", json.dumps({"text": TEXT, "segments": TIMED}, indent=1)),
        ("a.jsonl", "\n".join(map(json.dumps, TIMED))),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_transcripts_give_times_and_each_word_once(run, name, data):
    found = segments(run, name, data)
    assert [(s["start_time"], s["end_time"]) for s in found] == [(0, 60), (60, 120), (120, 180)]
    assert "".join(segment["text"] for segment in found).split() == TEXT.split()


def test_chapters(run):
    lines = run("segment a.srt --format youtube", {"a.srt": SRT}).stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["00:00", "01:00", "02:00"]
    assert "\n00:01:00.000 --> 00:02:00.000\n" in run("segment a.srt --format vtt").stdout
    assert "transcript" in run("segment a.txt --format vtt", {"a.txt": TEXT}, code=1).stderr


def test_html_gives_its_main_text_only(run):
    body = "".join(f"<p>{sentence}" for sentence in SENTENCES)
    found = segments(run, "a.html", f"<nav>Menu</nav><script>x()</script>{body}")
    assert (firsts(found), " ".join(s["text"] for s in found).split()) == (
        [0, 12, 24],
        TEXT.split(),
    )


def test_pdf_drops_running_heads(run):
    data = io.BytesIO()
    pdf = Canvas(data)
    for number, section in enumerate(sections()):
        page = pdf.beginText(60, 760)
        page.textLines([f"Yearly report, page {number}", *textwrap.wrap(" ".join(section), 70)])
        pdf.drawText(page)
        pdf.showPage()
    pdf.save()
    found = segments(run, "a.pdf", data.getvalue())
    assert firsts(found) == [0, 12, 24]
    assert " ".join(s["text"] for s in found).split() == TEXT.split()


def test_markdown_output_adds_headings_and_keeps_the_text(run):
    lines = run("segment --format markdown", stdin=TEXT).stdout.split("\n")
    assert sum(line.startswith("## ") for line in lines) == 3
    assert " ".join(line for line in lines if not line.startswith("## ")).split() == TEXT.split()


def test_bad_files_are_named_and_the_others_still_run(run, monkeypatch):
    monkeypatch.setattr("topicseg.io.files.MAX_BYTES", 10_000)
    given = {
        "d/good.txt": TEXT,
        "d/image.png": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\x81",
        "d/big.txt": TEXT * 9,
    }
    given |= {
        "d/cut.json": '{"text": ',
        "d/bad.pdf": b"%PDF-1.4",
        "d/bad.srt": SRT.replace("00:00:05,000 -->", "00:00:0x -->"),
    }
    result = run("segment d missing.txt --format json", given, code=1)
    assert [json.loads(line)["source"] for line in result.stdout.splitlines()] == ["d/good.txt"]
    named = {line.split(": ")[1] for line in result.stderr.splitlines()}
    note = next(name for name in named if name.startswith("Passed over 1"))
    assert named - {note} == {*given, "missing.txt"} - {"d/good.txt", "d/image.png"}


def test_markup_and_formulas_stay_text(run, tmp_path):
    text = f'=HYPERLINK("x") <script>alert(1)</script> {TEXT}'
    printed = run("segment a.txt --format csv --html a.html", {"a.txt": text}).stdout
    assert next(csv.DictReader(io.StringIO(printed)))["text"].startswith("'=HYPERLINK")
    page = (tmp_path / "a.html").read_text("utf-8")
    (slider,) = re.findall(r"<script.*?</script>", page, re.DOTALL)
    assert "<script" not in page.replace(slider, "") and "alert" not in slider
    assert "&lt;script&gt;alert(1)" in page


def test_an_input_is_never_overwritten(run, tmp_path):
    run("segment a.txt --output a.txt", {"a.txt": TEXT}, code=2)
    assert (tmp_path / "a.txt").read_text() == TEXT


@pytest.mark.parametrize(
    "top",
    [
        "id,text\n",
        "id;Text\r\n",
        "Survey of 2024\n\nid;text\n",
        "Survey;\n;\nid;remark\n",
        "sep=;\nid;text\n",
        "id\ttext\n",
        "",
    ],
)
def test_csv_as_spreadsheets_save_it(run, top):
    delimiter = ";" if ";" in top else "\t" if "\t" in top else ","
    rows = "".join(
        f'{i}{delimiter}"{s.replace(" and", ", and")}"\n' for i, s in enumerate(SENTENCES)
    )
    found = json.loads(run("themes a.csv --themes 3 --format json", {"a.csv": top + rows}).stdout)
    themes = [d["segments"][0]["theme"] for d in found["documents"]]
    assert themes == [theme for theme in themes[::12] for _ in range(12)]
    assert [theme["size"] for theme in found["themes"]] == [12, 12, 12]


@pytest.mark.parametrize(
    ("data", "flags", "message"),
    [
        ("id,text\n1,plain\n2,with, a comma\n", "", "Line 3 has 3 fields"),
        ('id,text\n1,"never closed\n2,more\n', "", "never closed"),
        ("id,text\n1,plain\n", "--field body", "No column is named 'body'"),
    ],
)
def test_ambiguous_csv_is_refused_with_the_cause(run, data, flags, message):
    assert message in run(f"themes a.csv {flags}", {"a.csv": data}, code=1).stderr


def test_evaluate_prints_the_window_and_the_baselines(run):
    printed = run("evaluate --reference 6,3,4 --predicted 4,4,5").stdout
    assert all(part in printed for part in ("k = 2", "54.55%", "no_boundary", "even", "random"))


def test_evaluate_reads_what_segment_wrote(run):
    gold = "==========\n".join(["", *("\n".join(section) + "\n" for section in sections()), ""])
    run("segment a.txt --format json --output a.json", {"a.txt": TEXT, "a.ref": gold})
    scores = json.loads(run("evaluate --reference a.ref --predicted a.json --format json").stdout)
    assert (scores["pk"], scores["f1"]) == (0, 1)
    assert scores["baselines"]["no_boundary"]["pk"] == pytest.approx(12 / 30)


def imported_by(*arguments):
    command = [sys.executable, "-X", "importtime", "-m", "topicseg", *arguments]
    log = subprocess.run(command, input=TEXT, capture_output=True, text=True, check=True).stderr
    return {line.split("|")[-1].strip() for line in log.splitlines()}


def test_start_up_loads_only_what_it_needs():
    assert "numpy" not in imported_by("--help")
    assert {"numpy", "sklearn", "matplotlib", "onnxruntime"} & imported_by("segment") == {"numpy"}


def test_evaluate_pairs_by_name_and_compares_two_systems(run):
    def system(cuts_of):
        lines = ({"source": f"texts/{i}.txt", "segments": cuts_of(i)} for i in reversed(range(8)))
        return "\n".join(map(json.dumps, lines))

    given = {f"gold/{i}.ref": f"{10 + i} 10" for i in range(8)}
    given |= {"a.json": system(lambda i: [10 + i, 10]), "b.json": system(lambda i: [3, 17 + i])}
    command = "evaluate --reference gold --predicted b.json --against a.json"
    scores = json.loads(run(f"{command} --format json", given).stdout)
    assert scores["against"]["pk"] == 0 < scores["difference"]["pk"]["ci_low"]
    assert scores["intervals"]["pk"][0] < scores["pk"] < scores["intervals"]["pk"][1]
    assert [row["name"] for row in scores["per_document"]] == [f"gold/{i}.ref" for i in range(8)]
    assert "yes" in run(f"{command} --per-document").stdout
    assert "no prediction for 9" in run(command, {"gold/9.ref": "4 4"}, code=1).stderr


def test_a_long_run_says_which_file_it_is_on(monkeypatch):
    running, told, heard = batch.Batch(), [], threading.Event()
    running.status = "file 2 of 3, b.txt"
    monkeypatch.setattr(batch, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(batch, "tell", lambda line: (told.append(line), heard.set()))
    with running:
        assert heard.wait(60)
    assert told[0].startswith("file 2 of 3, b.txt (")


@pytest.mark.parametrize(
    ("command", "option"),
    [
        ("themes a.csv --field subject --field body", "--field"),
        ("themes a.csv --by subject --by=body", "--by"),
        ("segment a.csv -o one.txt --output two.txt", "--output"),
        ("evaluate --reference 6,3 --predicted 4,5 --against 3,6 --against 2,7", "--against"),
    ],
)
def test_a_second_value_of_an_option_is_refused_and_not_taken_for_the_first(run, command, option):
    table = "subject,body\n" + "".join(f"Hello,{s}\n" for s in SENTENCES)
    assert f"{option} takes one value" in run(command, {"a.csv": table}, code=2).stderr


def test_a_switch_and_a_path_may_be_given_twice(run):
    once = run("segment a.txt b.txt --keep-all", {"a.txt": TEXT, "b.txt": TEXT})
    assert run("segment a.txt --keep-all b.txt --keep-all").stdout == once.stdout
