"""A table of contents and a file of names, as a person would edit them."""

import csv
import json
import unicodedata
from pathlib import Path

import pytest
from cli_fixtures import documents, vtt
from samples import sections, sentences

import topicseg
from topicseg import TopicsegError
from topicseg.core.results import walk

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
TALK = {"a.vtt": vtt(sentences())}
PROSE = (
    "# Café\n\nThe café opens at six. It sells bread.\n\n## Hours\n\n“We close late,” she said. "
    "It sells bread. The end is near.\n"
)
FILES = {
    "crlf.txt": "\r\n\r\n".join(map(" ".join, sections())),
    "same.txt": "Bread rises in the oven. " * 60,
    "chinese.txt": "今天的天气很好，我们去公园。" * 9 + "数据库保存记录，查询返回结果。" * 9,
    "quick.vtt": vtt(sentences((30, 30, 30)), step=0.3),
    "turns.vtt": vtt([" ".join(part) for part in sections()], step=60),
    **{name: (EXAMPLES / name).read_text("utf-8") for name in ("guide.md", "meeting.vtt")},
}


def tree(found):
    return [(number, s.start, s.end, s.title) for number, s in walk(found)]


def starts(run, name, toc, given, flags=""):
    result = run(f"segment {name} --toc a.toc -f json {flags}", {**given, "a.toc": toc})
    return [(s["text"][:12], s["title"]) for s in documents(result)[0]["segments"]]


@pytest.mark.parametrize("form", ["toc", "json"])
@pytest.mark.parametrize("options", [{}, {"segments": 7}, {"levels": 2}, {"max_size": 11}], ids=str)
@pytest.mark.parametrize("name", FILES)
def test_what_is_written_reads_back_as_the_same_cuts_and_titles(tmp_path, name, options, form):
    (tmp_path / name).write_bytes(FILES[name].encode())
    found = topicseg.segment(tmp_path / name, **options)
    (tmp_path / "a.toc").write_text(written := found.format(form), "utf-8")
    again = tree(topicseg.segment(tmp_path / name, toc=tmp_path / "a.toc"))
    assert [row[:3] for row in again] == [row[:3] for row in tree(found)]
    assert {row for row in tree(found) if row[3]} <= set(again)  # an empty title is made afresh
    assert form == "json" or len(written.splitlines()) == len(tree(found))


def test_an_edited_table_gives_every_output_its_cuts_and_titles(run):
    toc = "00:00 Welcome | hello\n00:30 Baking\n  00:30 Dough\n  00:45 Ovens\n02:00 <Goodbye>\n"
    given = {**TALK, "a.toc": toc}
    chapters = run("segment a.vtt --toc a.toc -f youtube", given).stdout
    assert chapters == "00:00 Welcome | hello\n00:30 Baking\n02:00 ‹Goodbye›\n"
    assert "### 2.2. Ovens" in run("segment a.vtt --toc a.toc -f minutes").stdout
    assert "00:02:00.000 --> " in run("segment a.vtt --toc a.toc -f vtt").stdout
    assert "Ovens" in run("segment a.vtt --toc a.toc --segments 9 --html - -o out").stdout


@pytest.mark.parametrize(
    "toc",
    [
        "0:00 One\n1:00 Two\n",
        "\ufeff(0:00) - One\r\n\r\n(1:00) – Two  \r\n",
        "1. [00:00:00] One\n2. [00:01:00]\tTwo",
        "- 0:00-0:59 One\n- 1:00 - 3:00: Two",
        "One 0:00\nTwo - 1:00",
        "  0:00 One\n  1:01 Two".encode("utf-16"),
    ],
)
def test_a_chapter_list_is_read_as_people_type_it(run, toc):
    assert starts(run, "a.vtt", toc, TALK) == [
        (sentences()[0][:12], "One"),
        (sentences()[12][:12], "Two"),
    ]


@pytest.mark.parametrize(
    ("line", "opening"),
    [
        ('New | "Hours"', "## Hours\n\n“W"),
        ("New | we close LATE", "## Hours\n\n“W"),
        ("New | “the end is near”", "The end is n"),
        ('New | "It sells bread" (2)', "It sells bre"),
        ('New | "opens at six"', "opens at six"),
    ],
)
def test_words_are_found_however_they_are_typed(run, line, opening):
    toc = f'Old | "{unicodedata.normalize("NFD", "café the café")}"\n{line}'
    assert starts(run, "a.md", toc, {"a.md": PROSE})[1] == (opening, "New")


def test_the_text_before_the_first_line_keeps_a_title_of_ours(run):
    first, second = starts(run, "a.vtt", "1:00 Two", TALK)
    assert first[1] not in ("", "Two") and second[1] == "Two"


@pytest.mark.parametrize(
    ("name", "toc", "flags", "message"),
    [
        ("a.vtt", "0:00 A\n6:32:18 B", "", "line 2 ('6:32:18 B'): the recording ends at 03:00"),
        ("a.vtt", "0:00 A\n2:00 B\n\n1:00 C", "", "line 4 ('1:00 C'): it does not start after"),
        ("a.vtt", "0:00 A\n1:00 B\n1:01 C", "", "line 3 ('1:01 C'): it does not start after"),
        ("a.vtt", "0:00 A\nB", "", "line 2 ('B'): it has no time"),
        ("a.vtt", f'0:00 A\n2:00 B | "{sentences()[3]}"', "", "not said at that time"),
        ("a.vtt", "0:00 A\n1:00 B\n1:05 C\n2:00 D", "-f youtube", "line 2 ('1:00 B'): YouTube"),
        ("a.vtt", "0:00 A\n0:10 B", "--max-size 50", "line 2 ('0:10 B'): it is over the maximum"),
        ("a.md", "0:00 A\n1:00 B", "", "line 1 ('0:00 A'): this text has no times"),
        ("a.md", 'A\nB | "opens at ten"', "", "line 2 ('B | \"opens at ten\"'): the text lacks"),
        ("a.md", "A\nB | it sells bread", "", "those words stand in 2 places"),
        ("a.md", '{"segments": [{"start": 3, "text": "x", "title": "A"}]}', "", "segment 1 ('A')"),
        ("a.md", '{"segments": [3]}', "", "not the JSON that topicseg segment writes"),
    ],
)
def test_a_line_that_does_not_fit_is_named(run, name, toc, flags, message):
    given = {**TALK, "a.md": PROSE, "a.toc": toc}
    result = run(f"segment {name} --toc a.toc {flags}", given, code=1)
    assert message in result.stderr and "a.toc: " in result.stderr and not result.stdout


def test_a_table_is_never_overwritten_or_used_for_several_documents(run):
    given = {**TALK, "b.vtt": TALK["a.vtt"], "a.toc": "0:00 A"}
    assert "also an input" in run("segment a.vtt --toc a.toc -o a.toc", given, code=2).stderr
    assert "of one document" in run("segment a.vtt b.vtt --toc a.toc", code=1).stderr
    with pytest.raises(TopicsegError, match="of one document"):
        topicseg.segment_many(["One.", "Two."], toc="a.toc")


def test_our_own_json_is_not_taken_for_a_transcript(run):
    run("segment a.vtt -f json -o cuts.json", TALK)
    assert "with --toc" in run("segment cuts.json -f youtube", code=1).stderr


TEXTS = sentences((9, 8, 7))
TICKETS = {"t.csv": "text\n" + "\n".join(TEXTS)}


def rows(run, flags, given=()):
    printed = run(f"themes t.csv -f rows {flags}", {**TICKETS, **dict(given)}).stdout
    return [(row["theme"], row["theme_title"]) for row in csv.DictReader(printed.splitlines())]


@pytest.mark.parametrize(
    "names",
    [
        'theme,title\n0,"Food, hot"\n1, "food, hot"\n2,Other\n',
        "\ufeffTheme;Title;Size\r\n1;Food, hot;8\r\n;;\r\n0;Food, hot;9\r\n2;Other;7\r\n",
        "title;theme\nFood, hot;0.0\nFood, hot;1.0\nOther;2.0",
        "0\tFood, hot\n1\tFood, hot\n2\tOther",
    ],
)
def test_themes_are_renamed_and_merged_and_stay_so_when_saved(run, names):
    expected = [("0", "Food, hot")] * 17 + [("2", "Other")] * 7
    assert rows(run, "--themes 3 --names n.csv --save s.json", {"n.csv": names}) == expected
    assert rows(run, "--saved s.json") == expected
    again = rows(run, "--saved s.json --names m.csv --save u.json", {"m.csv": '2,"Food, hot"'})
    assert again == [("0", "Food, hot")] * 24 == rows(run, "--saved u.json")


def test_a_merge_shows_in_every_output():
    records = [{"text": text, "month": i % 2} for i, text in enumerate(TEXTS)]
    plain = topicseg.themes(records, themes=3)
    found = topicseg.themes(records, themes=3, names={0: "Both", 1: "Both"}, by="month")
    assert [(t.id, t.size, t.title) for t in found.themes] == [
        (0, 17, "Both"),
        (2, 7, plain.themes[2].title),
    ]
    assert [part.title for part in found.themes[0].subthemes] == [t.title for t in plain.themes[:2]]
    assert {plain.themes[0].keywords[0], plain.themes[1].keywords[0]} <= {*found.themes[0].keywords}
    assert [len(group) for group in found._passages] == [17, 7, 0]
    assert [theme["id"] for theme in json.loads(found.to_json())["themes"]] == [0, 2]
    assert all("Both" in found.format(form) for form in ("outline", "html", "shares", "csv"))


@pytest.mark.parametrize(
    ("names", "code", "message"),
    [
        ("theme,title\n7,A", 1, "for a theme 7, but the themes are 0, 1, 2"),
        ("theme,title\nfirst,A", 2, "line 2"),
        ("0,A\n0,B", 2, "another title"),
        ("0,Food, hot", 2, "too many"),
    ],
)
def test_a_wrong_name_is_named(run, names, code, message):
    result = run("themes t.csv --themes 3 --names n.csv", {**TICKETS, "n.csv": names}, code=code)
    assert message in " ".join(result.stderr.replace("│", "").split())
