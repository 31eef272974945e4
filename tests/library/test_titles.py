"""Titles, bullets and reasons say only what the text bears out."""

import itertools
import random
import re
import textwrap

import pytest
from cli_fixtures import vtt
from samples import sections, sentences

from topicseg import segment
from topicseg.document.paragraphs import Paragraphs
from topicseg.features.bullets import without_hesitations
from topicseg.formats.plain import content_of
from topicseg.text.phrases import PhraseReader
from topicseg.text.terms import topic_terms, words

GREETINGS = [
    "Good morning, everybody, and thank you all so very much for coming here today.",
    "Thanks, it is really lovely to see you again.",
    "Hello, hello, can you hear me?",
]


def reflowed(text):
    (paragraph,) = Paragraphs(content_of("", text)).between(0, len(text))
    return paragraph.text


def phrases(text, language="en", names=()):
    leading = {term for found in topic_terms([text], language) for term in found}
    return {p.text for p in PhraseReader(language, names).phrases([text], leading) if p.is_whole}


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("A volcano forms where the plates meet.", {"volcano", "plates"}),
        ("Ash from the volcano blocks the sun.", {"Ash", "volcano", "sun"}),
        ("Except for brief periods, it was quiet.", {"brief periods"}),
        ("We moved to New York.", {"New York"}),
        ("It is the speed of light.", {"speed", "light", "speed of light"}),
        ("Yes, true. Okay, thanks, bye.", set()),
    ],
)
def test_candidates_are_noun_phrases(text, wanted):
    assert phrases(text) == wanted


def test_a_speakers_name_and_a_german_verb_are_no_candidates():
    assert phrases("I gave the budget to Ada.", names=["Ada Quill"]) == {"budget"}
    assert phrases("Die Stadt liegt am Fluss.", "de") == {"Stadt", "Fluss"}


def test_a_segment_of_several_sections_is_named_for_all():
    names = ("Demographics", "Economy", "Culture")
    text = "".join(f"## {n}\n\n{' '.join(s)}\n\n" for n, s in zip(names, sections(), strict=True))
    assert segment(text, markdown=True, segments=1)[0].title == "Demographics, Economy, Culture"
    assert segment(f"# Paris\n\n{text}", markdown=True, segments=1)[0].title == "Paris"


@pytest.mark.parametrize("seed", range(3))
def test_a_parents_title_has_a_word_of_each_part(seed):
    found = segment(" ".join(sentences((12,) * 4, seed=seed)), segments=2, levels=2)
    parents = [part for part in found if 1 < len(part.children) <= 3]
    assert parents
    for parent in parents:
        assert all(set(words(parent.title)) & set(words(child.text)) for child in parent.children)


@pytest.mark.parametrize("seed", range(6))
def test_every_reason_is_true(seed):
    rng = random.Random(seed)
    units = sentences((10,) * 4, seed=seed) + sentences((5,) * 2, seed=seed + 1)
    largest = rng.choice([100, 200, 100_000])
    found, named = segment(units, max_size=largest, detail=rng.choice([0, 1])), 0
    for before, part in itertools.pairwise(found):
        earlier, later = (
            set(words(" ".join(x))) for x in (units[: part.first_unit], units[part.first_unit :])
        )
        for reason in part.reasons:
            kind, _, listed = reason.partition(": ")
            shown = set(listed.split(", "))
            named += bool(listed)
            assert {
                "the size limit": len((before.text + part.text).split()) > largest,
                "words not used again": shown <= set(words(before.text)) - later,
                "words not used before": shown <= set(words(part.text)) - earlier,
            }[kind]
    assert named


def test_a_pause_is_given_at_its_true_length(tmp_path):
    starts = [3 * i + 3 * (i >= 12) for i in range(24)]  # cues of 2 s, with 1 s between them
    cues = (
        f"{t // 60:02}:{t % 60:02}.000 --> {(t + 2) // 60:02}:{(t + 2) % 60:02}.000\n{said}\n\n"
        for t, said in zip(starts, sentences((12, 12)), strict=True)
    )
    (tmp_path / "a.vtt").write_text("WEBVTT\n\n" + "".join(cues))
    assert "a pause of 4 s" in segment(tmp_path / "a.vtt", segments=2)[1].reasons


@pytest.fixture
def meeting(tmp_path):
    said = [*GREETINGS, *sentences((40, 40, 40)), *GREETINGS]
    (tmp_path / "a.vtt").write_text(vtt([f"<v {'AB'[i % 2]}>{s}" for i, s in enumerate(said)]))
    return tmp_path / "a.vtt"


def test_no_cut_of_a_given_count_is_spent_on_greetings(meeting):
    assert all(s.last_unit - s.first_unit > len(GREETINGS) for s in segment(meeting, segments=5))


def test_bullets_carry_content_with_a_speaker_and_a_time(meeting):
    minutes = segment(meeting, segments=3).format("minutes")
    bullets = re.findall(r"(?m)^- \*\*[AB]:\*\* (.*) \(\d\d:\d\d\)$", minutes)
    assert len(bullets) == 6 and set(bullets) <= set(sentences((40, 40, 40)))


def test_wrapped_lines_are_joined_and_lists_are_not():
    first, second = (
        "The bakery lights its ovens long before the",
        "sun is up, and the bread follows.",
    )
    assert reflowed(f"{first}\n{second}\n- Flour\n- Salt") == f"{first} {second}\n- Flour\n- Salt"
    assert reflowed("Roses are red\nViolets are blue") == "Roses are red\nViolets are blue"


@pytest.mark.parametrize("width", [50, 72, 95])
def test_a_page_keeps_no_hard_wrap_where_a_cut_falls_within_a_line(tmp_path, width):
    (tmp_path / "a.txt").write_text(textwrap.fill(" ".join(sentences((12, 12, 12))), width))
    found = segment(tmp_path / "a.txt", segments=12)
    text = Paragraphs(found._content)
    shown = [paragraph.text for part in found for paragraph in text.between(part.start, part.end)]
    assert len(shown) == 12 and not any("\n" in text for text in shown)


def test_hesitations_go_and_words_stay():
    said = "Um, so okay, the the sh shared folder, uh, is an umbrella; uh-oh, it's so."
    assert without_hesitations(said, "en") == "the shared folder, is an umbrella; uh-oh, it's so."


@pytest.mark.parametrize("cry", ["Oops", "Whoops", "Ooops", "Yikes", "Wooow", "Ouch"])
def test_an_interjection_is_no_title_or_keyword(cry):
    said = [f"{cry}.", f"{cry}, there it goes.", f"{cry}!", "It is the slide.", f"Oh, {cry}."]
    (part,) = segment(said, segments=1, language="en")
    assert (part.title, part.keywords) == ("Slide", ("slide",))
