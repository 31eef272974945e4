"""What holds for every segmenter, on any text."""

import textwrap
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import TOPICS, cuts, sections, sentences

from topicseg import TopicsegError, segment
from topicseg.core.methods import names

# The method llm needs a server, and has test_llm.py.
every_method = pytest.mark.parametrize("method", [m for m in names("segmenters") if m != "llm"])
informed = pytest.mark.parametrize("method", ["topicseg", "c99", "c99_lsa", "u00", "bayesseg"])
TEXT = " ".join(sentences())


def assert_tiles(text, segments):
    assert "".join(s.text for s in segments) == text
    assert all(text[s.start : s.end] == s.text for s in segments)
    assert [s.first_unit for s in segments[1:]] == [s.last_unit + 1 for s in segments[:-1]]


@every_method
@pytest.mark.parametrize(
    "text",
    [
        " \n",
        "One sentence.",
        "Bread rises. Comets fall.",
        "It is. And so it was. Of the. " * 9,
        "Same bread here. " * 30,
    ],
)
def test_texts_with_nothing_to_cut_on_stay_whole(method, text):
    assert [s.text for s in segment(text, method=method)] == [text]


@every_method
def test_empty_text_has_no_segment(method):
    assert len(segment("", method=method, segments=3)) == 0


@every_method
def test_more_segments_than_sentences_gives_one_each_and_a_warning(method):
    with pytest.warns(UserWarning, match="only 2 units"):
        found = segment("Bread rises. Comets fall.", method=method, segments=5)
    assert [s.text for s in found] == ["Bread rises. ", "Comets fall."]


@every_method
def test_repeated_sentences_keep_their_offsets(method):
    found = segment("Bread rises. " * 6, method=method, segments=3)
    assert [(s.start, s.end) for s in found] == [(0, 26), (26, 52), (52, 78)]


pieces = st.sampled_from(
    [*sentences((3, 3)), " ", "\n", "\r\n", "\n\n", "…", "..", "# ", "```\n", "é", "。"]
)


@every_method
@settings(max_examples=25)
@given(
    st.lists(pieces | st.text(max_size=6), max_size=40).map("".join),
    st.sampled_from(["sentence", "paragraph", "line"]),
    st.booleans(),
)
def test_no_character_is_lost_or_changed(method, text, unit, markdown):
    found = segment(text, method=method, unit=unit, markdown=markdown, levels=2)
    assert_tiles(text, found.segments)
    for parent in found:
        assert "".join(child.text for child in parent.children) in ("", parent.text)


@every_method
@pytest.mark.parametrize("count", [1, 2, 7, 36])
def test_the_count_is_exact(method, count):
    assert len(segment(TEXT, method=method, segments=count)) == count


@every_method
@pytest.mark.parametrize("count", [None, 6])
def test_sizes_hold_at_every_level(method, count):
    found = segment(TEXT, method=method, segments=count, min_size=40, max_size=100, levels=2)
    assert len(found) == (count or len(found))
    assert all(40 <= len(s.text.split()) <= 100 for p in found for s in (p, *p.children))


@every_method
@pytest.mark.parametrize("text", [TEXT.replace(".", "").lower(), "x" * 900, "面包面团" * 200])
def test_a_maximum_holds_without_punctuation(method, text):
    found = segment(text, method=method, max_size=70, size_in="chars")
    assert_tiles(text, found.segments)
    assert max(len(s.text) for s in found) <= 70


@informed
@pytest.mark.parametrize("language", TOPICS)
def test_planted_topics_in_five_languages(method, language):
    found = segment(" ".join(sentences(language=language)), method=method, segments=3)
    assert (found.language, cuts(found)) == (language, [12, 24])


@pytest.mark.parametrize("method", ["texttiling", "transeg"])
def test_window_methods_come_near_planted_topics(method):
    found = segment(" ".join(sentences((40, 40, 40))), method=method, segments=3)
    assert cuts(found) == pytest.approx([40, 80], abs=3)


@every_method
def test_layout_and_normal_form_move_no_cut(method):
    french = sentences(language="fr")
    text = " ".join(french)
    wrapped = textwrap.fill(text, 60)
    forms = [
        "\n".join(french),
        wrapped,
        wrapped.replace("\n", "\r\n"),
        unicodedata.normalize("NFD", wrapped),
    ]
    expected = cuts(segment(text, method=method))
    assert [cuts(segment(form, method=method)) for form in forms] == [expected] * len(forms)


@every_method
def test_no_cut_falls_inside_code_or_a_table(method):
    code = "```\nFirst line. Second line.\n\nThird line.\n```\n"
    table = "| A. B | C |\n|---|---|\n| One. Two. | Three. |\n"
    text = f"Bread rises.\n\n{code}\n{table}\nComets fall.\n"
    found = segment(text, method=method, markdown=True, segments=4)
    assert [s.text.strip() for s in found][1:3] == [code.strip(), table.strip()]
    lines = [s.text for s in segment(text, method=method, markdown=True, max_size=7)]
    assert all(len(part.split()) <= 7 and part.endswith("\n") for part in lines)


@pytest.mark.parametrize(
    ("language", "first"),
    [
        ("en", "Grains, e.g. Durum wheat, were studied by Roe et al. In 1990 with Dr. Poe. "),
        ("fr", "Le boulanger a vu M. Untel et Mme. Unetelle au marché. "),
    ],
)
def test_abbreviations_end_no_sentence(language, first):
    assert segment(f"{first}Fin de tout.", language=language, segments=2)[0].text == first


def test_unpunctuated_lines_are_units():
    lines = [sentence.lower().rstrip(".") for sentence in sentences()]
    lines = [line + " and so on" * (i % 4) for i, line in enumerate(lines)]
    assert cuts(segment("\n".join(lines))) == [12, 24]


def test_a_list_is_taken_as_the_units():
    found = segment(
        [" ".join(section[i : i + 2]) for section in sections() for i in range(0, 12, 2)]
    )
    assert cuts(found) == [6, 12]


def test_segments_have_keywords_and_strengths():
    found = segment(TEXT)
    for part, topic in zip(found, TOPICS["en"][:3], strict=True):
        assert set(part.keywords) < set(topic.split())
    assert found[0].strength is None
    assert min(found[1].strength, found[2].strength) > 0.9 > found.strengths[6]


def test_levels_nest():
    found = segment(" ".join(sentences((10,) * 8)), levels=2)
    assert 1 < len(found) < 8
    assert cuts([leaf for part in found for leaf in part.children or [part]]) == list(
        range(10, 80, 10)
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "c100"}, "Choose from"),
        ({"segments": 0}, "at least 1"),
        ({"min_size": 9, "max_size": 3}, "minimum"),
        ({"segments": 2, "max_size": 20}, "cannot be cut into 2 segments"),
        ({"language": "elvish"}, "Unknown language"),
        ({"method": "c99", "embeddings": True}, "Only topicseg and neural"),
        ({"language": "fr", "embeddings": True}, "multilingual"),
    ],
)
def test_bad_requests_are_named(options, message):
    with pytest.raises(TopicsegError, match=message):
        segment(TEXT, **options)


def test_c99_refuses_a_long_text_and_names_another_method():
    with pytest.raises(TopicsegError, match=r"10,000.*method topicseg"):
        segment(["bread", "comet"] * 5001, method="c99")
