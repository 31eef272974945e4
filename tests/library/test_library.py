"""The library's calls: what they take and refuse, chunks, titles, detail and fitting."""

import json
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from cli_fixtures import documents
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import cuts, sections, sentences

import topicseg
from topicseg import TopicsegError, segment

TEXT = " ".join(sentences())
GUIDE = "# Guide\n\n" + "".join(
    f"## The `{title}`\n\n<!-- zebra zebra -->\n\n{' '.join(part)}\n\n"
    for title, part in zip("abc", sections(), strict=True)
)


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: segment(pd.DataFrame({"text": sentences()})), r"frame\['text'\]"),
        (lambda: topicseg.themes(pd.DataFrame({"text": sentences()})), r"frame\['text'\]"),
        (lambda: segment({"a": TEXT}), "not a dict"),
        (lambda: segment(set(sentences())), "not a set"),
        (lambda: segment(TEXT.encode()), "not a bytes"),
        (lambda: segment("Half \ud800"), "half a character"),
        (lambda: topicseg.themes(pd.Series(["a", None])), "at 1 is a"),
        (lambda: topicseg.evaluate(reference={6, 3, 4}, predicted=[13]), "not a set"),
        (lambda: topicseg.evaluate(reference={6: 3}, predicted=[6]), "not a dict"),
        (lambda: segment(TEXT, markdown="no"), "True or False"),
        (lambda: segment(TEXT, detail=1, segments=3), "not both"),
        (lambda: segment(Path("absent.txt")), "No such file"),
    ],
)
def test_what_would_be_misread_is_refused(call, advice):
    with pytest.raises(TopicsegError, match=advice):
        call()


def test_numpy_and_pandas_values_are_taken():
    found = segment(
        pd.Series(sentences()), segments=np.int64(3), embeddings=np.False_, levels=np.int8(1)
    )
    assert cuts(found) == [12, 24] and json.loads(found.to_json())
    assert (
        topicseg.evaluate(
            reference=np.array([6, 3, 4]),
            predicted=pd.Series([4, 4, 5]),
            window=np.int64(3),
            tolerance=np.int64(1),
        ).pk
        == 0.4
    )


def test_files_batches_json_and_frames_agree_with_the_command(run):
    records = "\n".join(json.dumps({"id": i, "team": "a", "text": GUIDE}) for i in range(3))
    printed = run("segment a.jsonl -f json --markdown", {"a.jsonl": records, "a.md": GUIDE})
    batch = topicseg.segment_many(Path("a.jsonl"), markdown=True, workers=2)
    assert batch.to_json() == printed.stdout
    assert documents(printed)[1]["fields"] == {"id": 1, "team": "a"}
    assert batch.to_frame()[["id", "title"]].values.tolist()[3:5] == [[1, "Guide"], [1, "The b"]]
    assert segment(Path("a.md")).to_json() == run("segment a.md -f json").stdout


def test_heading_paths_and_silent_comments():
    found = segment(GUIDE, markdown=True, segments=3)
    assert [part.headings for part in found] == [("Guide", f"The {x}") for x in "abc"]
    assert not any("zebra" in part.keywords for part in found)


def test_a_long_table_is_cut_between_rows():
    found = segment(Path(__file__).parents[1] / "cases" / "long-table.md", max_size=60)
    assert max(len(part.text.split()) for part in found) <= 60
    assert all(part.text.endswith("\n") for part in found if part.text.rstrip().endswith("|"))


def lumpy_tokens(text):
    """Two special tokens, and a count that is more than the sum of its parts."""
    return 2 + len(text) // 4 + text.count(". T")


@settings(max_examples=40)
@given(
    st.sampled_from(["words", "chars", lumpy_tokens]),
    st.integers(8, 200),
    st.floats(0, 0.5),
    st.booleans(),
)
@pytest.mark.filterwarnings("ignore:Not every")
def test_a_maximum_always_holds_and_overlap_repeats_the_text_before(
    size_in, limit, share, has_minimum
):
    text, overlap = (
        GUIDE + "```\n" + "x = [1, 2]\n" * 30 + "y" * 300 + "\n```\n",
        int(share * limit),
    )
    measure = {"words": lambda t: len(t.split()), "chars": len}.get(size_in, size_in)
    found = segment(
        text,
        markdown=True,
        language="en",
        max_size=limit,
        min_size=limit // 2 if has_minimum else None,
        size_in=size_in,
        overlap=overlap,
    )
    assert max(measure(part.text) for part in found) <= limit
    assert "".join(part.text[part.overlap :] for part in found) == text
    for before, part in pairwise(found):
        assert part.text == text[part.start : part.end] and before.text.endswith(
            part.text[: part.overlap]
        )
        assert measure(part.text[: part.overlap]) - measure("") <= overlap


def test_overlap_is_whole_sentences_where_they_fit():
    found = segment(TEXT, overlap=20)
    assert found[1].text.startswith(f"{sentences()[11]} {sentences()[12]}") and cuts(found) == [
        12,
        24,
    ]


def test_sizes_in_a_tokenizers_tokens(run):
    tokenizer = {
        "version": "1.0",
        "added_tokens": [],
        "pre_tokenizer": {"type": "Whitespace"},
        "model": {
            "type": "WordPiece",
            "vocab": {"?": 0},
            "unk_token": "?",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 99,
        },
    }
    given = {"t.json": json.dumps(tokenizer), "a.txt": TEXT}
    (found,) = documents(run("segment a.txt --tokenizer t.json --max-size 28 -f json", given))
    # A sentence has 14 words and a full stop, so two fit in 28 words but not in 28 tokens.
    assert len(found["segments"]) == 36


def test_the_splitters_work_in_their_frameworks():
    from llama_index.core import Document

    from topicseg.integrations.langchain import TopicSplitter
    from topicseg.integrations.llamaindex import TopicNodeParser

    expected = [part.text for part in segment(GUIDE, markdown=True)]
    chunks = TopicSplitter(markdown=True).create_documents([GUIDE], [{"file": "a"}])
    assert [chunk.page_content for chunk in chunks] == expected
    assert chunks[1].metadata == {
        "file": "a",
        "topic": "The b",
        "headings": "Guide > The b",
        "start_index": len(expected[0]),
    }
    assert max(map(len, TopicSplitter(chunk_size=200, chunk_overlap=40).split_text(TEXT))) <= 200
    nodes = TopicNodeParser(markdown=True).get_nodes_from_documents(
        [Document(text=GUIDE, metadata={"file": "a"})]
    )
    assert [node.text for node in nodes] == expected
    assert (nodes[1].metadata["file"], nodes[1].metadata["topic"], nodes[1].prev_node.node_id) == (
        "a",
        "The b",
        nodes[0].node_id,
    )


def test_titles_are_phrases_in_their_own_case_without_fillers():
    wallets = [
        "So, guys, the hardware wallets keep a key.",
        "Yeah, guys, I like hardware wallets.",
        "Guys, you plug in the hardware wallets.",
    ]
    chips = [
        "The RISC-V chips are open.",
        "Guys, we trust the RISC-V chips.",
        "Basically, of RISC-V chips I have two.",
    ]
    found = segment((wallets * 2) + (chips * 2), segments=2)
    assert [part.title for part in found] == ["Hardware wallets", "RISC-V chips"]
    assert [
        part.title for part in segment(TEXT, titles=lambda text: f"{len(text.split())}\nwords")
    ] == ["180 words"] * 3


@pytest.mark.parametrize(
    ("language", "sentence", "word"),
    [
        ("ja", "私たちは毎日図書館でコンピューターを使います。", "コンピューター"),
        ("zh", "我们用望远镜看月球。", "望远镜"),
    ],
)
def test_chinese_and_japanese_keywords_are_words(language, sentence, word):
    assert word in segment(sentence * 3, language=language)[0].keywords


def test_reasons_are_the_real_evidence():
    natural, forced, blind = (
        segment(TEXT),
        segment(TEXT, max_size=100),
        segment(TEXT, method="even"),
    )
    ending, beginning = (set(reason.split(": ")[1].split(", ")) for reason in natural[1].reasons)
    assert ending <= set(natural[0].text.replace(".", "").split()) - set(natural[1].text.split())
    assert beginning <= set(natural[1].text.replace(".", "").split())
    assert {part.reasons for part in forced if part.first_unit % 12} == {("the size limit",)}
    assert blind[1].reasons == ("the method cuts at even steps",)


def test_a_subtopic_needs_substance():
    text = TEXT.replace(sentences()[5], f"Great. I like it. Next. {sentences()[5]}")
    parts = [child for part in segment(text, segments=3, levels=3) for child in part.children]
    assert parts and min(len(part.text.split()) for part in parts) >= 30


@pytest.mark.parametrize("method", ["topicseg", "c99", "u00"])
def test_finer_detail_never_gives_fewer(method):
    text = " ".join(sentences((9,) * 8))
    counts = [
        len(segment(text, method=method, detail=step)) for step in (-5, -1, -0.1, 0, 0.1, 1, 9)
    ]
    assert counts == sorted(counts) and (counts[0], counts[5], counts[6]) == (1, 2 * counts[3], 72)


def test_an_uncut_text_says_why_and_what_gives_more(run):
    note = run("segment a.txt", {"a.txt": " ".join(sentences((60,)))}).stderr
    assert "left whole" in note and "--detail" in note
    assert len(segment(Path("a.txt"), detail=1)) == 2


@pytest.mark.parametrize(("length", "fewest", "most"), [(4, 9, 16), (24, 2, 3)])
def test_fit_learns_the_length_of_a_users_topics(run, length, fewest, most):
    def example(seed):
        units = sentences((12,) * 4, seed=seed)
        return "".join(
            f"## Part\n\n{' '.join(units[i : i + length])}\n\n" for i in range(0, 48, length)
        )

    given = {f"examples/{seed}.md": example(seed) for seed in range(3)}
    run("fit examples -o mine.json", given | {"a.txt": " ".join(sentences((12,) * 4, seed=9))})
    assert (
        fewest
        <= len(documents(run("segment a.txt --fitted mine.json -f json"))[0]["segments"])
        <= most
    )
    stored = json.loads(Path("mine.json").read_text())
    assert (stored["format"], stored["version"]) == ("topicseg.fitted", 2)
    for text, message in (
        (json.dumps(stored | {"version": 3}), "Upgrade"),
        (json.dumps(stored)[:-9], "damaged"),
    ):
        assert (
            message in run("segment a.txt --fitted mine.json", {"mine.json": text}, code=2).stderr
        )


def test_comments_and_tags_never_give_a_title():
    notes = "<!--\n" + "changes: yaml\n" * 30 + "-->\n\n"
    anchors = '<i id="anchor"></i>\n' * 20
    found = segment(f"# Baking\n\n{notes}{anchors}", markdown=True, max_size=20)
    assert len(found) > 3 and {part.title for part in found} == {"Baking"}


def test_a_title_does_not_end_in_a_verb():
    text = ["A volcano forms where plates meet.", "Ash from the volcano blocks the sun."]
    assert segment([*text, *sentences((6,))], segments=2)[0].title.split(",")[0] == "Volcano"


def test_terminal_colours_are_no_part_of_a_word():
    assert segment("\x1b[32mBread\x1b[0m and more bread.")[0].keywords == ("bread",)


def test_examples_to_fit_on_may_be_tuples(tmp_path):
    topicseg.fit([sections()], tmp_path / "lists.json")
    topicseg.fit([tuple(map(tuple, sections()))], tmp_path / "tuples.json")
    assert (tmp_path / "tuples.json").read_bytes() == (tmp_path / "lists.json").read_bytes()


def test_english_quotations_do_not_make_a_text_english():
    french = "Le pain lève lentement dans le four, et la farine vient toujours du moulin voisin. "
    assert segment(french * 12 + "It is what it is, and that is all. " * 4).language == "fr"
