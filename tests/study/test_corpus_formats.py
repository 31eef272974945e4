"""The documented corpus formats and a user's reader, on small files with known answers."""

import io
import json
import re
from pathlib import Path

import polars
import pytest

from topicseg.core.errors import TopicsegError
from topicseg.study.data.read_corpus import read_corpus, read_path, reader_module

PAGE = (Path(__file__).parents[2] / "docs/corpus_formats.md").read_text("utf-8")
TWO_AND_ONE = [("a", "b"), ("c",)]
CHAT = {"utterances": ["a", "b", "c"], "segments": [2, 1]}
WIKI = (
    "========,1,preface.\nLead.\n========,2,One.\nA.\n***LIST***.\n========,3,Deep.\nB.\n"
    "========,2,Two.\nC.\n"
)


def as_bytes(content):
    if isinstance(content, bytes):
        return content
    return (content if isinstance(content, str) else json.dumps(content, indent=1)).encode()


def read(reader, files, language="en", **params):
    files = {name: as_bytes(content) for name, content in files.items()}
    return read_corpus(files, reader=reader, language=language, params=params)


def sections(reader, content, **options):
    [document] = read(reader, {"x": content}, **options).documents
    return document.sections


def parquet(*rows):
    file = io.BytesIO()
    polars.DataFrame(rows).write_parquet(file)
    return file.getvalue()


def meeting(said=("a {gap}", "{vocalsound}", "b", "c"), spans=(["0", "1"], ["3", "3"])):
    return {
        "meeting_transcripts": [{"speaker": "Al", "content": content} for content in said],
        "topic_list": [{"topic": "Gold", "relevant_text_span": [span]} for span in spans],
    }


def article(text, *spans):
    annotations = [{"begin": b, "length": n, "sectionHeading": "Gold"} for b, n in spans]
    return {"abstract": "Lead.", "text": text, "annotations": annotations}


@pytest.mark.parametrize("text", [WIKI, "\ufeff" + WIKI.replace("\n", "\r\n")])
def test_wiki727k_follows_the_published_protocol_by_default(text):
    assert sections("wiki727k", text) == [("A.", "B."), ("C.",)]
    assert sections("wiki727k", text, top_level=False) == [("Lead.",), ("A.",), ("B.",), ("C.",)]


def test_wiki727k_is_split_by_its_folders(tmp_path):
    for part in ("train", "dev", "test"):
        (tmp_path / part / "AA").mkdir(parents=True)
        (tmp_path / part / "AA/1").write_text(WIKI)
        (tmp_path / part / "paths_cache").write_text("AA/1\n")
    for files, dev in ("**", ["dev/AA/1", "train/AA/1"]), ("[dt]e*/**", ["dev/AA/1"]):
        corpus = read_path(str(tmp_path), files=files, reader="wiki727k", language="en", params={})
        assert [d.name for d in corpus.dev] == dev
        assert [d.name for d in corpus.test] == ["test/AA/1"]


def test_wikisection_is_split_in_the_language_of_the_corpus():
    first, second = "Er kam am 3. Mai an. Er blieb\nEine Zeile\n", "Später ging er.\n"
    found = article(first + second, (len(first), len(second)), (0, len(first)))
    assert sections("wikisection", [found], language="de") == [
        ("Er kam am 3. Mai an.", "Er blieb", "Eine Zeile"),
        ("Später ging er.",),
    ]


@pytest.mark.parametrize("last", [0, 1])
def test_a_label_of_superdialseg_marks_the_last_turn_of_a_topic(last):
    turns = [
        {"role": "user", "utterance": said, "segmentation_label": label}
        for said, label in zip("abc", (0, 1, last), strict=True)
    ]
    assert sections("dialogues", {"dial_data": {"any": [{"turns": turns}]}}) == TWO_AND_ONE


def test_dialseg711_has_lengths_and_sets():
    assert sections("dialogues", "\ufeff" + json.dumps([CHAT]) + "\r\n") == TWO_AND_ONE
    corpus = read("dialogues", {"x": [CHAT | {"set": part} for part in ("test", "dev", "test")]})
    assert [d.dev for d in corpus.documents] == [False, True, False]


@pytest.mark.parametrize(
    ("names", "dev"),
    [
        (["en_test.json", "en_validation.json"], [False, True]),
        (["test/a.json", "train/test_flights.json"], [False, True]),
        (["a/test.json", "b/test.json"], [True, False]),
        (["contest.json", "train.json"], [True, False]),
        (["dev.json", "train.json"], [True, False]),
    ],
)
def test_the_makers_split_needs_a_test_part_and_another(names, dev):
    assert [d.dev for d in read("dialogues", dict.fromkeys(names, CHAT)).documents] == dev


def test_qmsum_reads_each_meeting_once_and_keeps_scored_ones_out_of_dev():
    scored, other = meeting(), meeting("wxyz")
    files = {"all/1.json": scored, "all/2.json": other, "test/1.json": scored, "val/2.json": other}
    corpus = read("qmsum", files | {"jsonl/test.jsonl": json.dumps(scored) + "\r\n"})
    assert [d.sections for d in corpus.test] == [TWO_AND_ONE]
    assert [d.units for d in corpus.dev] == [tuple("wxyz")]


def test_a_sample_of_qmsum_is_fixed_and_sets_the_makers_split_aside():
    files = {f"{'val' if n else 'test'}/{n}.json": meeting([str(n)] * 4) for n in range(20)}
    corpus = read("qmsum", files, sample=10)
    assert [d.dev for d in corpus.documents] == [True, False, False, False, False] * 2
    assert corpus == read("qmsum", dict(reversed(files.items())), sample=10)


@pytest.mark.parametrize(
    ("meaning", "marks"),
    [
        ("lengths", [2, 1]),
        ("starts", [1, 0, 1]),
        ("starts", [False, False, True]),
        ("ends", [0, 1, 1]),
        ("ends", [0, 1, 0]),
    ],
)
def test_parquet_columns_mean_what_the_user_says(meaning, marks):
    file = parquet({"said": ["a", "b", "c"], "marks": marks})
    assert sections("parquet", file, units="said", **{meaning: "marks"}) == TWO_AND_ONE


def test_parquet_rows_may_be_records_of_jsonl():
    rows = [{"segments": [["a", "b"], ["c"]], "dev": dev} for dev in (False, True)]
    corpus = read("parquet", {"x": parquet(*rows)})
    assert [(d.sections, d.dev) for d in corpus.documents] == [
        (TWO_AND_ONE, False),
        (TWO_AND_ONE, True),
    ]


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"units": "said"}, "exactly one"),
        ({"ends": "marks"}, "exactly one"),
        ({"units": "said", "starts": "marks", "ends": "marks"}, "exactly one"),
        ({"units": "text", "ends": "marks"}, 'x: record 1: It needs "text"'),
        ({"units": "said", "ends": "marks"}, "x: record 1: Its 2 units need one label each"),
        ({}, 'x: record 1: It needs a list of "segments"'),
    ],
)
def test_parquet_guesses_no_column(params, message):
    with pytest.raises(TopicsegError, match=message):
        read("parquet", {"x": parquet({"said": ["a", "b"], "marks": [0, 2]})}, **params)


@pytest.mark.parametrize(
    ("reader", "content", "message"),
    [
        ("dialogues", [CHAT, CHAT | {"segments": [2, 2]}], "record 2: Its lengths add up to 4"),
        ("dialogues", CHAT | {"segments": [4, -1]}, "record 1: A length must be"),
        ("dialogues", CHAT | {"utterances": [1, 2, 3]}, "record 1: Every unit must be a text"),
        ("dialogues", {"turns": [{"utterance": "a"}]}, 'record 1: It needs "segmentation_label"'),
        ("dialogues", {"dial_data": {"any": [3]}}, 'record 1: It needs "utterances"'),
        ("wikisection", article("Short.", (0, 7)), "record 1: The section at 0"),
        ("wikisection", article("Short.", (0, 4), (3, 2)), "record 1: The section at 3"),
        ("wikisection", CHAT, 'record 1: It needs "text"'),
        ("qmsum", meeting(spans=[["4", "5"]]), "record 1: The span"),
        ("qmsum", meeting(spans=["12"]), "record 1: The span"),
        ("qmsum", "# Read me", "Line 1 is not valid JSON"),
        ("wiki727k", "# Read me", "It has no header"),
        ("parquet", "# Read me", "It is not a whole Parquet file"),
        ("parquet", b"", "It is not a whole Parquet file"),
    ],
)
def test_an_error_names_the_file_and_the_record(reader, content, message):
    with pytest.raises(TopicsegError, match=f"^x: {message}"):
        read(reader, {"x": content})


@pytest.mark.parametrize("reader", ["jats", "openstax", "usfm"])
def test_a_file_of_another_format_gets_a_message(reader):
    with pytest.raises(TopicsegError, match=f"the reader {reader} cannot read these files"):
        read(reader, {"x": "# Read me"})


def test_an_unknown_reader_is_told_exactly_the_documented_ones():
    documented = re.findall(r"^\| `(\w+)` \| an? ", PAGE.partition("\n## ")[0], re.MULTILINE)
    with pytest.raises(TopicsegError, match=f"Choose from {', '.join(documented)}, or name"):
        reader_module("wiki")
    assert all(map(reader_module, [*documented, "tiage"]))


def read_with(folder, code, **params):
    (folder / "mine.py").write_text(code)
    reader = f"{folder / 'mine.py'}:read"
    return read_path(str(folder), files="**", reader=reader, language="en", params=params)


def test_the_documented_reader_works(tmp_path):
    (tmp_path / "a.txt").write_text("a\nb\n--\nc\n")
    [code] = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    assert read_with(tmp_path, code, separator="--").test[0].sections == TWO_AND_ONE
    assert reader_module("my_package.mine:read") == "my_package.mine"


def test_a_users_documents_keep_their_order_and_their_split(tmp_path):
    code = (
        "def read(path):\n    for n in range(12, 0, -1):\n"
        "        yield {'segments': [[str(n)]], 'id': n, 'dev': n == 3}"
    )
    corpus = read_with(tmp_path, code)
    assert [int(d.units[0]) for d in corpus.documents] == list(range(12, 0, -1))
    assert [d.name for d in corpus.dev] == ["000010:3"]


@pytest.mark.parametrize("wrong", [["a", "b"], "a", 3, [[1, 2]], [[["a"]]], {"text": "a"}, None])
def test_a_wrong_shape_names_the_document(tmp_path, wrong):
    with pytest.raises(TopicsegError, match=r"document 2: .* a list of segments, each a list of"):
        read_with(tmp_path, f"def read(path):\n    return [[['a']], {wrong!r}]")


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("yield [['a']]; 1 / 0", r"failed. ZeroDivisionError: .*mine.py, line 2"),
        ("pass", "must yield documents"),
        ("return 'text'", "must yield documents"),
        ("return []", "found no text to score"),
    ],
)
def test_a_reader_that_fails_gets_a_message(tmp_path, body, message):
    with pytest.raises(TopicsegError, match=message):
        read_with(tmp_path, f"def read(path):\n    {body}")


def test_a_users_reader_needs_a_path():
    with pytest.raises(TopicsegError, match="needs a path"):
        read("mine:read", {"x": "a"})
