"""Minutes open with each decision and action once, and quote what was said."""

import pytest
from chat_fixtures import completion
from cli_fixtures import vtt
from samples import sentences

SAID = [f"<v {('Ada', 'Ben')[i % 2]}>{s}" for i, s in enumerate(sentences((12, 12)))]
OPENING = sentences((12, 12))[0]


@pytest.fixture
def minutes(chat, run):
    """Run a meeting of two topics, given the model's items on each and its groups of repeats."""

    def written(first, second, repeats="NONE"):
        def answer(prompt):
            if "SUMMARY:" in prompt:
                items = first if f"[1] Ada: {OPENING}" in prompt else second
                return completion(items and f"SUMMARY: They talked.\n{items}")
            return completion(repeats if "NONE" in prompt else "Bread")

        chat.answer = answer
        return run(f"segment a.vtt --segments 2 -f minutes {chat.flags}", {"a.vtt": vtt(SAID)})

    return written


def items(result):
    return [line for line in result.stdout.splitlines() if line.startswith("- ")]


def test_the_lists_come_first_and_tell_the_owner_from_the_source(minutes):
    first = "ACTION 1: Buy flour | OWNER: Ben\nDECISION 2: Bake on Monday."
    printed = minutes(first, "ACTION 2: Mend the oven.").stdout
    assert printed.partition("\n## 1. ")[0].split("\n\n")[2:] == [
        "## Decisions",
        "- Bake on Monday. *(Source: topic 1, turn of Ben at 00:05)*",
        "## Actions",
        "- Buy flour. **Owner:** Ben *(Source: topic 1, turn of Ada at 00:00)*\n"
        "- Mend the oven. *(Source: topic 2, turn of Ben at 01:05)*\n",
    ]
    assert printed.count("Buy flour") == 1


@pytest.mark.parametrize("owner", ["none", "Not named", "we", "Zebedee", "-", ""])
def test_an_owner_must_be_named_in_the_meeting(minutes, owner):
    (item,) = items(minutes(f"ACTION 1: Buy flour. | OWNER: {owner}", "DECISION 1: None"))
    assert item.startswith("- Buy flour. *(Source")


def test_an_item_that_recurs_is_listed_once_in_its_fullest_form(minutes):
    first = "ACTION 1: Buy the flour.\nACTION 2: Mend the oven.\nDECISION 3: Buy flour."
    second = "ACTION 1: buy flour | OWNER: Ada and Ben\nACTION 2: Have the oven repaired by May."
    assert [item.partition(" *(")[0] for item in items(minutes(first, second, "1 = 3"))] == [
        "- buy flour. **Owner:** Ada and Ben",
        "- Have the oven repaired by May.",
    ]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Buy flour. | OWNER: Ada", "Buy flour. | OWNER: Ben"),
        ("Order 10 trays.", "Order 20 trays."),
        ("Buy flour.", "Mend the oven."),
    ],
)
def test_items_that_differ_stay_whatever_the_model_says(minutes, first, second):
    assert len(items(minutes(f"ACTION 1: {first}", f"ACTION 1: {second}", "1 = 2"))) == 2


def test_what_the_model_failed_at_is_said(minutes):
    result = minutes("ACTION 1: Buy flour.\nACTION 2: Get flour.", "", "Gladly!")
    assert "They lack any from topic 2." in result.stdout and "may recur" in result.stderr
    assert "## Decisions\n\nNone was noted." in result.stdout


def test_a_quotation_has_its_masked_words(run):
    said = ["<v Ada>We paid [inaudible] dollars for the flour. [inaudible] sacks of flour came."]
    assert items(run("segment a.vtt -f minutes", {"a.vtt": vtt(said)})) == [
        "- **Ada:** We paid [inaudible] dollars for the flour. (00:00)",
        "- **Ada:** [inaudible] sacks of flour came. (00:02)",
    ]
