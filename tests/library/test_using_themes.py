"""Themes that can be used: their number, their rows, and new rows later."""

import csv
import io
import json
import random
import re
from collections import Counter

import pytest
from cli_fixtures import CASES
from samples import TOPICS, sentences

import topicseg

TEXTS = sentences((30,) * 4)


def labels(found):
    return [document[0].theme for document in found.documents]


def test_every_row_and_column_comes_back(run):
    rows = [["id", "text", "theme"], *([str(i), f" {text}", "old"] for i, text in enumerate(TEXTS))]
    rows[5], rows[9] = [], ["8", "Xylophone quizzes.", "old"]
    data = io.StringIO()
    csv.writer(data).writerows(rows)
    printed = run("themes a.csv --themes 4 -f rows --allow-none", {"a.csv": data.getvalue()}).stdout
    header, *found = csv.reader(io.StringIO(printed))
    added = ["topicseg_theme", "topicseg_theme_title", "topicseg_confidence"]
    assert header == [*rows[0], *added, "subtheme", "subtheme_title"]
    assert [row[0] for row in found] == [row[0] if row else "" for row in rows[1:]]
    assert [i for i, row in enumerate(found) if not row[3]] == [4, 8]
    assert len({row[3] for row in found[30:60]}) == 1 and float(found[30][5]) > 0.8
    assert found[30][4].split(",")[0].lower() in TOPICS["en"][1]


def test_the_outline_is_sizes_and_typical_rows(run):
    lines = run(
        "themes a.jsonl", {"a.jsonl": "\n".join(json.dumps({"text": t}) for t in TEXTS)}
    ).stdout.splitlines()
    lines = [line for line in lines if not line.startswith("  Subtheme ")]
    assert len(lines) == 16 and all("(size 30)" in line for line in lines[::4])


def test_saved_themes_keep_their_numbers_for_new_rows(tmp_path):
    found = topicseg.themes(TEXTS)
    found.save(tmp_path / "themes.json")
    assert TEXTS[0] not in (tmp_path / "themes.json").read_text()
    new = topicseg.themes(
        [*sentences((1,) * 4, seed=5)[::-1], "Xylophone quizzes."],
        saved=tmp_path / "themes.json",
        allow_none=True,
    )
    assert labels(new) == [*labels(found)[::-30], None]
    assert [theme.title for theme in new.themes] == [theme.title for theme in found.themes]
    (tmp_path / "themes.json").write_text("[]")
    with pytest.raises(topicseg.TopicsegError, match="damaged"):
        topicseg.themes(TEXTS, saved=tmp_path / "themes.json")


def test_a_title_covers_its_theme():
    asks = [
        "How do I top up?",
        "My top up failed.",
        "Can I top up by cheque?",
        "Is the top up free, guys?",
    ]
    others = ["My card is lost.", "I found the card.", "Freeze the card.", "A card was stolen."]
    found = topicseg.themes([f"{text} {i}" for i in range(5) for text in asks + others], themes=2)
    assert {theme.title for theme in found.themes} == {"Top up", "Card"}


def planted(themes, each, words=6):
    rng = random.Random(0)
    return [
        " ".join(f"w{t}x{rng.randrange(8)}" for _ in range(words)) + f" z{rng.randrange(40)}"
        for t in range(themes)
        for _ in range(each)
    ]


def test_the_order_of_rows_changes_nothing():
    texts = list(dict.fromkeys(planted(3, 100)))
    shuffled = random.Random(1).sample(texts, len(texts))

    def groups(rows):
        found = labels(topicseg.themes(rows, themes=9))
        return {
            frozenset(row for row, x in zip(rows, found, strict=True) if x == label)
            for label in found
        }

    assert groups(texts) == groups(shuffled)


def test_the_estimate_has_no_cap_and_follows_detail():
    assert 50 <= len(topicseg.themes(planted(65, 25), language="en").themes) <= 80
    assert [len(topicseg.themes(TEXTS, detail=step).themes) for step in (-1, 0, 1)] == [2, 4, 8]


@pytest.mark.parametrize("words", [6, 60])
@pytest.mark.parametrize("ordered", [True, False])
def test_the_number_asked_for_is_given(ordered, words):
    rng = random.Random(0)
    texts = [" ".join(f"w{i // 50}x{rng.randrange(60)}" for _ in range(words)) for i in range(200)]
    assert (
        len(topicseg.themes(["\n\n".join(texts)], themes=50, ordered=ordered, language="en").themes)
        == 50
    )


def test_rows_come_back_in_their_own_dialect(run, tmp_path):
    lines = ["\ufeffnote;text;;note", *(f"a;{text};b;c" for text in TEXTS)]
    run("themes a.csv --format rows -o b.csv", {"a.csv": "\r\n".join(lines)})
    written = (tmp_path / "b.csv").read_bytes().decode().split("\r\n")[:-1]
    assert all(new.startswith(f"{old};") for old, new in zip(lines, written, strict=True))
    tabs = run("themes a.tsv --format rows", {"a.tsv": (CASES / "rows.tsv").read_bytes()}).stdout
    assert "\n001\tI forgot my password and cannot log in\t+00 555 0101\t" in tabs


@pytest.mark.filterwarnings("ignore")
def test_neither_non_answers_nor_the_order_of_rows_moves_a_theme():
    texts = (CASES / "equal-themes.csv").read_text("utf-8").splitlines()[1:]
    expected = labels(topicseg.themes(texts))
    assert len(set(expected)) == 3
    assert labels(topicseg.themes(texts[::-1]))[::-1] == expected
    assert labels(topicseg.themes(CASES / "non-answers.csv"))[: len(texts)] == expected


@pytest.mark.parametrize("wrong", [None, 7, [None], {"a": 1}])
def test_no_damage_to_saved_themes_gives_a_traceback(tmp_path, wrong):
    path = tmp_path / "themes.json"
    topicseg.themes(TEXTS, themes=4).save(path)
    stored = json.loads(path.read_text("utf-8"))
    whole = stored["content"]
    first, *others = whole["themes"]
    damaged = [whole | {key: wrong} for key in ("language", "vocabulary", "idf", "centroids")]
    damaged += [whole | {"themes": [first | {key: wrong}, *others]} for key in ("id", "title")]
    for data in damaged:
        path.write_text(json.dumps(stored | {"content": data}))
        with pytest.raises(topicseg.TopicsegError):
            topicseg.themes(TEXTS, saved=path)
    with pytest.raises(topicseg.TopicsegError, match="damaged"):
        topicseg.themes(TEXTS, saved=CASES / "damaged-themes.json")


def names(found):
    parts = [part for theme in found.themes for part in (theme, *theme.subthemes)]
    return {word for part in parts for word in (*re.findall(r"\w+", part.title), *part.keywords)}


def test_a_theme_that_no_phrase_covers_is_named_by_a_few():
    sports = ["football", "tennis", "cricket", "rugby", "golf", "hockey"]
    texts = [f"We like the {sport}." for sport in sports for _ in range(10)]
    (theme,) = topicseg.themes(texts, themes=1).themes
    named = theme.title.lower().split(", ")
    assert 2 <= len(named) <= 3 and set(named) <= set(sports)


def test_a_name_keeps_the_case_of_names_and_acronyms():
    subjects = ["the UK", "an iPhone", "the bank", "Paris", "NASA"]
    texts = [f"It is about {subject}." for subject in subjects for _ in range(4)]
    (theme,) = topicseg.themes(texts, themes=1, language="en").themes
    written = {subject.split()[-1] for subject in subjects}
    assert set(theme.keywords) == written
    assert set(theme.title.replace("Bank", "bank").split(", ")) <= written


DUTCH = [
    "Het pakket is niet bij het huis aangekomen",
    "Het pakket ligt al een week bij de buren",
    "Ik heb het pakket niet van de bezorger gekregen",
    "De bezorger heeft het pakket niet gebracht",
]


@pytest.mark.parametrize("count", [None, 1, 2])
def test_no_function_word_of_another_language_is_in_a_name(count):
    rows = (CASES / "some-spanish.csv").read_text("utf-8").splitlines()[1:]
    texts = [row.partition(",")[2] for row in rows]
    grammar = {"el", "la", "en", "ha", "está", "het", "niet", "bij", "de"}
    for collection in (texts, texts[:30] + DUTCH * 2):
        found = topicseg.themes(collection, themes=count, language="en")
        assert grammar.isdisjoint(map(str.lower, names(found)))


def test_an_english_word_that_is_grammar_elsewhere_still_names_a_theme():
    frames = ["The {} is over.", "We lost the {}.", "Who wants a {}?", "It was a long {}."]
    texts = [frame.format(word) for word in ("war", "car") for frame in frames * 2]
    assert {theme.title for theme in topicseg.themes(texts, themes=2).themes} == {"War", "Car"}


def overlapping(size, length):
    """Texts whose themes share most of their words, so that many lie between two."""
    rng = random.Random(0)
    return [
        " ".join(f"w{round(rng.gauss(i % 5 * 20, 25))}x".replace("-", "m") for _ in range(length))
        for i in range(size)
    ]


def placed(found):
    return [[(s.first_unit, s.theme, s.subtheme, s.confidence) for s in d] for d in found.documents]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("options", [{}, {"method": "kmeans"}, {"ordered": False}])
@pytest.mark.parametrize(
    "texts",
    [
        [*overlapping(300, 5), "n/a", "Xylophone"],
        overlapping(300, 30),
        ["\n\n".join(sorted(overlapping(200, 20)))],
        ["A dog barks", "Cats purr", "Shares fell", "The bank lends", "My horse", "Tax rose"],
    ],
    ids=["short", "long", "paragraphs", "unshared"],
)
def test_saved_themes_give_the_same_rows_the_same_themes(tmp_path, texts, options):
    found = topicseg.themes(texts, themes=5, language="en", **options)
    found.save(tmp_path / "a.json")
    assert placed(topicseg.themes(texts, saved=tmp_path / "a.json")) == placed(found)
    sizes = [theme.size for theme in found.themes]
    assert all(part.size for theme in found.themes for part in theme.subthemes)
    assert sizes == sorted(sizes, reverse=True)


def test_texts_that_share_no_word_are_still_grouped_by_meaning():
    texts = ["Dogs and cats", "A horse, a cow", "Sheep or goats", "Tax and debt", "Bank loans"]
    assert labels(topicseg.themes(texts, themes=2)) == [0, 0, 0, 1, 1]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("count", [1, 3, 8])
def test_a_saved_file_has_no_word_that_only_one_text_holds(tmp_path, count):
    texts = [
        *sentences((3, 3)),
        "My password is Zq7hunter, yes Zq7hunter",
        "The password-48213 fails",
        "Oksana Brzezinski",
    ]
    topicseg.themes(texts, themes=count).save(tmp_path / "a.json")
    stored = json.loads((tmp_path / "a.json").read_text("utf-8"))["content"]
    kept = set(re.findall(r"\w+", json.dumps([stored["vocabulary"], stored["themes"]]).lower()))
    holders = Counter(word for text in texts for word in set(re.findall(r"\w+", text.lower())))
    assert "password" in kept and not [word for word in kept if holders[word] == 1]


SECRET = "Oksana Brzezinski has the account Zq48213."


def tickets(each):
    """Records of three paragraphs. Two paragraphs of the first name a customer."""
    lines = sentences((3 * each,) * 2)
    found = [lines[i : i + 3] for i in range(0, len(lines), 3)]
    found[0] = [SECRET, f"{SECRET} {found[0][1]}", found[0][2]]
    return ["\n\n".join(paragraphs) for paragraphs in found]


def saved_text(found, path):
    found.save(path)
    return path.read_text("utf-8").lower()


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("options", [{}, {"themes": 6, "ordered": False}, {"method": "kmeans"}])
@pytest.mark.parametrize("each", [1, 3, 20])
def test_a_saved_file_has_no_word_that_only_one_record_holds(tmp_path, each, options):
    stored = saved_text(topicseg.themes(tickets(each), **options), tmp_path / "a.json")
    assert not re.search("oksana|brzezinski|zq48213", stored)
    assert topicseg.themes(tickets(each), saved=tmp_path / "a.json").themes


@pytest.mark.filterwarnings("error")
def test_records_of_a_few_paragraphs_get_from_a_saved_file_what_they_had(tmp_path):
    found = topicseg.themes(tickets(20))
    found.save(tmp_path / "a.json")
    assert topicseg.themes(tickets(20), saved=tmp_path / "a.json").to_json() == found.to_json()


def test_a_phrase_that_only_one_record_holds_is_not_saved(tmp_path):
    own = "\n\n".join(["We thank the Orchard Lodge."] * 4)
    found = topicseg.themes([own, "We left the lodge.\n\nWe saw an orchard."], themes=1)
    assert found.themes[0].title == "Orchard Lodge"
    with pytest.warns(UserWarning, match="only one document"):
        assert "orchard lodge" not in saved_text(found, tmp_path / "a.json")


def test_a_document_of_its_own_subject_names_a_theme_but_its_words_are_not_saved(tmp_path):
    lines = sentences((12, 12))
    articles = ["\n\n".join(lines[:12]), "\n\n".join(lines[12:])]
    found = topicseg.themes(articles, themes=2, names={1: "Mine"})
    assert sorted(labels(found)) == [0, 1] and len(found.themes[0].keywords) == 5
    with pytest.warns(UserWarning, match="only one document"):
        stored = saved_text(found, tmp_path / "a.json")
    assert set(re.findall(r"\w+", stored)).isdisjoint(" ".join(TOPICS["en"]).split())
    again = topicseg.themes(articles, saved=tmp_path / "a.json")
    assert [theme.title for theme in again.themes] == ["Theme 0", "Mine"]
    whole = topicseg.themes(["\n\n".join(articles)], themes=2)
    assert whole.themes[0].title.lower() in saved_text(whole, tmp_path / "b.json")


def test_texts_that_share_no_word_are_named_by_their_own_words():
    texts = ["Dogs and cats", "A horse, a cow", "Sheep or goats", "Tax and debt", "Bank loans"]
    animals, money = topicseg.themes(texts, themes=2).themes
    for theme, own in ((animals, texts[:3]), (money, texts[3:])):
        assert all(part in " ".join(own).lower() for part in theme.title.lower().split(", "))


@pytest.mark.parametrize(
    ("name", "data"), [("a.csv", "text\n" + "A row\n" * 4), ("a.jsonl", '{"text": "A row"}\n' * 4)]
)
def test_too_many_records_are_refused_before_any_is_made_a_document(run, monkeypatch, name, data):
    monkeypatch.setattr("topicseg.cli.batch.MAX_COLLECTION", 3)
    monkeypatch.setattr("topicseg.formats.plain.content_of", None)
    assert "4 records, and the limit is 3" in run(f"themes {name}", {name: data}, code=1).stderr
