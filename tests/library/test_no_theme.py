"""A text that fits no theme has none, copies count once, and people are shown what was written."""

import csv
import io
import json
import random
import re

import pytest
from cli_fixtures import CASES
from samples import sentences

import topicseg
from topicseg import TopicsegError

OWN_CASES = CASES / "b6407b4"
RELEASED = CASES.with_name("released")
TICKETS = RELEASED / "b6407b4/tickets.csv"


def texts_in(path):
    return [row["text"] for row in csv.DictReader(io.StringIO(path.read_text("utf-8")))]


def labels(found):
    return [document[0].theme if document else None for document in found.documents]


def passages(found):
    """Return the page's texts, by theme. The last group has no theme."""
    data = re.search(r'<script id="passages"[^>]*>(.*?)</script>', found.format("html"), re.DOTALL)
    return [[passage[1] for passage in group] for group in json.loads(data[1])]


ANSWERS = texts_in(OWN_CASES / "non-answers.csv")[:9]
OFF_TOPIC = texts_in(OWN_CASES / "off-topic.csv")
del OFF_TOPIC[2]  # it asks for a refund, which is one of the tickets' themes
pytestmark = pytest.mark.filterwarnings("error", "ignore:Words that only one document")


def test_non_answers_count_in_no_size_or_share():
    found = topicseg.themes(OWN_CASES / "non-answers.csv", by="site")
    rows = csv.DictReader(io.StringIO(found.format("shares")))
    south = {row["theme"]: row["count"] for row in rows if row["site"] == "south"}
    assert south == {"0": "0", "1": "4", "": "8"}
    assert [theme.size for theme in found.themes] == [5, 4]
    assert "No theme (size 8)" in found.format("outline")


@pytest.mark.parametrize("allow_none", [True, False])
def test_recurring_non_answers_form_no_theme(allow_none):
    nothing = ["No comment.", "no further comments", "Nothing to add, thanks!", "NA", "nil", "?"]
    nothing += ["I don’t know", "Not applicable", "None at this time", "see above", " ", ""]
    found = topicseg.themes(ANSWERS + nothing * 3, allow_none=allow_none)
    assert labels(found) == [0] * 5 + [1] * 4 + [None] * 36
    assert "No theme (size 36)" in found.format("outline") and len(passages(found)[-1]) == 36


@pytest.mark.parametrize(
    ("language", "answer", "nothing"),
    [
        ("en", "Add comments", "No comments"),
        ("en", "No time", "Not at this time"),
        ("en", "No idea where to park", "No idea"),
        ("fr", "Pas de chauffage", "Rien à signaler"),
        ("de", "Keine Heizung", "Weiß nicht"),
        ("es", "Sin calefacción", "Sin comentarios"),
    ],
)
def test_an_answer_is_told_from_a_non_answer(language, answer, nothing):
    found = topicseg.themes([answer, nothing] * 2, language=language)
    assert labels(found) == [0, None] * 2


def test_a_collection_of_non_answers_has_no_themes():
    found = topicseg.themes(["n/a", "-\n\nnone", ""])
    assert not found.themes and found.format("outline") == "No theme (size 4)\n"


@pytest.mark.parametrize("release", ["6ef2df6", "5308776", "b6407b4", None])
def test_saved_themes_of_every_version_refuse_unrelated_rows(tmp_path, release):
    path = RELEASED / f"{release}/stored/themes.json" if release else tmp_path / "a.json"
    if not release:
        topicseg.themes(TICKETS).save(path)
    one_known_word = "Fold the pastry into a parcel, brush it with egg, bake it until golden, and "
    one_known_word += "serve it warm with cream, berries, honey and toasted almonds"
    new = ["My parcel is lost", "I need a new password", "Where is my refund?"]
    found = topicseg.themes([*texts_in(TICKETS), *new, *OFF_TOPIC, one_known_word], saved=path)
    assert [label is None for label in labels(found)] == [False] * 21 + [True] * 5
    found.save(tmp_path / "b.json")
    assert labels(topicseg.themes(OFF_TOPIC, saved=tmp_path / "b.json")) == [None] * 4


@pytest.mark.parametrize(("flag", "themed"), [("", 0), ("--allow-none", 0), ("--no-allow-none", 4)])
def test_a_theme_can_be_forced(run, flag, themed):
    given = {"a.csv": "\n".join(["text", *OFF_TOPIC, "n/a"])}
    given["a.json"] = (RELEASED / "b6407b4/stored/themes.json").read_text("utf-8")
    printed = run(f"themes a.csv --saved a.json -f rows {flag}", given).stdout
    assert sum(bool(row["theme"]) for row in csv.DictReader(io.StringIO(printed))) == themed


@pytest.mark.parametrize("wrong", [None, "a", -1, float("nan"), [0.1]])
def test_a_damaged_least_fit_is_refused(tmp_path, wrong):
    stored = json.loads((RELEASED / "b6407b4/stored/themes.json").read_text("utf-8"))
    stored["content"]["least_fit"] = wrong
    (tmp_path / "a.json").write_text(json.dumps(stored))
    with pytest.raises(TopicsegError, match="damaged"):
        topicseg.themes(ANSWERS, saved=tmp_path / "a.json")


def test_new_rows_keep_their_theme_although_the_first_ones_fit_better(tmp_path):
    """In few long texts, most of a text's similarity to its theme is to itself."""
    rng = random.Random(0)
    texts = [" ".join(f"w{i % 2}x{rng.randrange(2000)}" for _ in range(150)) for i in range(120)]
    topicseg.themes(texts[:20], themes=2, language="en").save(tmp_path / "a.json")
    assert labels(topicseg.themes(texts[20:], saved=tmp_path / "a.json")).count(None) <= 5


def test_junk_among_the_rows_gets_no_theme_and_the_others_keep_theirs():
    junk = [f"qz{letter}x vv{letter}k" for letter in "abcdefghij"]
    found = topicseg.themes([*sentences((25, 25)), *junk], themes=2, language="en")
    assert [label is None for label in labels(found)] == [False] * 50 + [True] * 10


@pytest.mark.parametrize("weak", ["Yes, it was", "It was a gift"])
def test_a_weak_paragraph_follows_its_neighbours_but_an_unrelated_text_does_not(weak):
    letter = f"The courier lost my parcel\n\n{weak}\n\nThe delivery of the parcel is late"
    saved = RELEASED / "b6407b4/stored/themes.json"
    found = topicseg.themes([letter, "\n\n".join(OFF_TOPIC)], saved=saved)
    assert [[segment.theme for segment in d] for d in found.documents] == [[0], [None]]


NAMED = "Zbigniew Quarshie has a broken boiler"


@pytest.mark.parametrize(
    "copies",
    [
        [NAMED, NAMED],
        [NAMED, f"  {NAMED.upper()}!", NAMED.replace(" ", "  ")],
        [f"#12 {NAMED}", f"#13 {NAMED.replace('ie', 'ié')}"],
        [NAMED, f"{NAMED}\n\nPlease ring Quarshie about the heating"],
    ],
)
def test_a_text_that_was_entered_twice_counts_once_for_what_is_saved(tmp_path, copies):
    topicseg.themes([*ANSWERS, *copies]).save(tmp_path / "a.json")
    stored = (tmp_path / "a.json").read_text("utf-8").lower()
    assert "boiler" in stored and not re.search("zbig|quarsh", stored)


def test_people_see_the_whole_text_and_a_titler_the_masked_one():
    path, given = OWN_CASES / "stock-sentence.csv", []
    found = topicseg.themes(path, titles=lambda text: given.append(text) or "A title")
    texts = texts_in(path)
    assert sorted(text for group in passages(found) for text in group) == sorted(texts)
    assert {example for theme in found.themes for example in theme.examples} <= set(texts)
    assert given and "ombudsman" not in "".join(given)


def test_a_row_that_is_masked_whole_is_shown_under_no_theme():
    talk = "Ada: The boiler is cold\nBen: The heating is off\nAda: So is the radiator"
    found = topicseg.themes([*ANSWERS, talk, "[Music]"], unit="document")
    assert talk in passages(found)[0] and passages(found)[-1] == ["[Music]"]


def test_too_many_texts_are_refused_before_any_is_read(monkeypatch):
    monkeypatch.setattr("topicseg.api.MAX_COLLECTION", 3)
    with pytest.raises(TopicsegError, match="4 texts, and the limit is 3"):
        topicseg.themes([None] * 4)


def test_too_many_units_are_refused(monkeypatch):
    monkeypatch.setattr("topicseg.pipeline.themes.run.MAX_COLLECTION", 3)
    assert topicseg.themes(["Bread\n\nBread", "Bread", ""]).themes
    with pytest.raises(TopicsegError, match="over 3 units"):
        topicseg.themes(["Bread\n\nBread"] * 2)
