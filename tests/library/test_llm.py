"""The method llm, against a mock model that knows the planted outline."""

import json
import re

import pytest
from chat_fixtures import completion, serving
from cli_fixtures import vtt
from hypothesis import given
from hypothesis import strategies as st
from samples import sentences

import topicseg
from topicseg import TopicsegError
from topicseg.core.methods import load
from topicseg.core.segmentation import Entry
from topicseg.llm.windows import fitted_lines, room_in, size_of, windows
from topicseg.segmenters.base import Passage
from topicseg.segmenters.llm import _stitched

UNITS = sentences((12, 12, 12, 12))
# These are not where the words change, so no cut of the default's could pass for the model's.
OUTLINE = [
    *((0, 1, "First half"), (0, 2, "A"), (8, 2, "B"), (8, 3, "B one"), (14, 3, "B two")),
    *((20, 1, "Second half"), (20, 2, "C"), (32, 2, "D")),
]


def knowing(outline):
    """A model that, as real ones do, also opens a topic at the first line that it is shown."""

    def answer(prompt):
        shown = [int(number) - 1 for number in re.findall(r"^\[(\d+)\] ", prompt, re.MULTILINE)]
        entries = [entry for entry in outline if entry[0] in shown] + [(shown[0], 2, "Going on")]
        return completion("\n".join(f"{i + 1} | {level} | {name}" for i, level, name in entries))

    return answer


@pytest.fixture
def cut(chat):
    chat.answer = knowing(OUTLINE)
    return lambda text=UNITS, **more: topicseg.segment(text, method="llm", **chat.options, **more)


def shown(segments):
    return [(segment.first_unit, segment.title) for segment in segments]


def test_the_sections_are_the_default_and_the_text_comes_back_whole(cut, chat):
    found = cut(" ".join(UNITS))
    assert shown(found) == [(0, "A"), (8, "B"), (20, "C"), (32, "D")]
    assert "".join(s.text for s in found) == " ".join(UNITS)
    assert {s.title_by for s in found} == {"small"} and len(chat.asked) == 1


def test_counts_detail_levels_and_sizes_follow_the_outline_at_no_further_request(cut, chat):
    halves = [(0, "First half"), (20, "Second half")]
    assert shown(cut(segments=2)) == shown(cut(detail=-1)) == halves
    assert shown(cut(segments=5))[1:3] == [(8, "B one"), (14, "B two")]
    assert {8, 14, 20, 32} < {s.first_unit for s in cut(segments=9)} and len(cut(segments=9)) == 9
    nested = cut(levels=3)
    assert shown(nested) == halves and shown(nested[1].children) == [(20, "C"), (32, "D")]
    assert shown(nested[0].children[1].children) == [(8, "B one"), (14, "B two")]
    chunks = cut(max_size=5)
    assert all(len(s.text.split()) <= 5 for s in chunks) and "D" in {s.title for s in chunks}
    assert "Second half" in cut().format("html")
    assert len(chat.asked) == 1


def test_every_output_is_valid_and_a_second_format_costs_nothing(cut, chat, run):
    command = f"segment a.vtt --method llm {chat.flags} -f"
    chapters = run(f"{command} youtube", {"a.vtt": vtt(UNITS)}).stdout
    assert chapters == "00:00 A\n00:40 B\n01:40 C\n02:40 D\n" == run(f"{command} toc").stdout
    assert "## D" in run(f"{command} markdown").stdout and len(chat.asked) == 1


def test_a_writer_alone_leaves_the_cuts_to_us(chat):
    found = topicseg.segment(UNITS, **chat.options)
    assert [segment.first_unit for segment in found] == [0, 12, 24, 36]
    assert [segment.title for segment in found] == ["Fine"] * 4 and len(chat.asked) == 4


def test_a_small_context_gives_the_same_cuts_and_sends_each_word_about_once(cut, chat):
    units, starts = sentences((300,) * 4), list(range(0, 1200, 97))
    chat.answer = knowing([(start, 2, f"At {start}") for start in starts])
    for context, requests in ((200_000, [1]), (2000, range(15, 60))):
        chat.asked.clear()
        assert shown(cut(units, writer_context=context)) == [(s, f"At {s}") for s in starts]
        prompts = [asked["messages"][-1]["content"] for asked in chat.asked]
        assert len(prompts) in requests and max(map(size_of, prompts)) < 3 * context
        assert sum(prompt.count("\n[") for prompt in prompts) < 1.2 * len(units)


@pytest.mark.parametrize(("early", "late"), [(89, 91), (91, 89), (90, 90)])
def test_a_cut_that_two_windows_place_apart_is_kept_once(early, late):
    outlines = [[Entry(0, 2, ""), Entry(early, 2, "")], [Entry(80, 2, ""), Entry(late, 2, "")]]
    starts = [entry.start for entry in _stitched([range(100), range(80, 180)], outlines)]
    assert starts in ([0, early], [0, late])


@given(st.lists(st.sampled_from([0, 5, 80, 400, 9000]), min_size=1, max_size=300))
def test_windows_fit_and_leave_no_gap_unjudged(sizes):
    lines = fitted_lines(["語" * size for size in sizes], 2000)
    found = windows(lines, 2000, 0.14)
    assert all(sum(size_of(lines[i]) for i in part) <= room_in(2000) for part in found)
    assert {i for part in found for i in part[1:]} == set(range(1, len(lines)))


@pytest.mark.parametrize(
    "answer",
    [
        "Here it is:\n```\n1 | 2 | A\n21 | 2 | C\n```",
        "| Line | Level | Title |\n|---|---|---|\n| [21] | 2 | **C** |\n| 1 | 2 | A |",
        "<think>5 | 2 | No</think>- 1 | level 2 | A\n- Line 21 | 2 | C\n999 | 2 | Beyond the end",
    ],
)
def test_an_outline_is_read_through_its_wrapping(cut, chat, answer):
    chat.answer = lambda _: completion(answer)
    assert shown(cut()) == [(0, "A"), (20, "C")] and len(chat.asked) == 1


@pytest.mark.parametrize(
    "bad", [completion("I cannot."), completion("9000 | 2 | A"), completion("1 | 2 | A", "length")]
)
def test_our_cuts_stand_in_for_a_stretch_whose_answer_is_twice_unusable(cut, chat, bad):
    units, good = sentences((60, 60, 60)), knowing([(0, 2, "A"), (20, 2, "B")])
    chat.answer = lambda prompt: bad if "[180] " in prompt else good(prompt)
    with pytest.warns(UserWarning, match="no outline for 1 of 2"):
        found = cut(units, writer_context=5000)
    own = [s.first_unit for s in topicseg.segment(units) if s.first_unit > 100]
    assert 120 in own and [s.first_unit for s in found if s.first_unit > 100] == own
    assert shown(found)[:2] == [(0, "A"), (20, "B")] and found[-1].title_by == "topicseg"
    assert len(chat.asked) == 3


def test_a_server_that_never_answers_is_an_error(cut, chat):
    chat.answer = lambda _: (404, '{"error": {"message": "model not found"}}')
    with pytest.raises(TopicsegError, match="no answer: HTTP status 404: model not found"):
        cut()
    with serving() as gone:
        options = gone.options
    with pytest.raises(TopicsegError, match="no connection"):
        topicseg.segment(UNITS, method="llm", **options)


def test_progress_is_reported(cut, chat, caplog):
    with caplog.at_level("INFO", "topicseg.progress"):
        cut()
    assert "1 of 1 stretches outlined" in caplog.messages and len(chat.asked) == 1


def test_a_config_that_names_a_server_puts_its_model_on_the_leaderboard(chat, tmp_path):
    pytest.importorskip("snakemake")
    from tiny_study import TINY, lay_out, run

    def planted(prompt):
        last = int(re.findall(r"^\[(\d+)\] ", prompt, re.MULTILINE)[-1])
        return completion(f"1 | 2 | A\n10 | 2 | B\n{last - 6} | 2 | C")

    chat.answer = planted
    mine = {"method": "llm", "params": chat.options, "threshold": "both"}
    folder = lay_out(tmp_path)
    (folder / "mine.yaml").write_text(json.dumps({"segmenters": {"mine": mine, "u00": None}}))
    run(folder, "results/tables/leaderboard.csv", command=[*TINY, "mine.yaml"])
    assert chat.asked
    assert "\nmine,0.0,0.0,100.0,100.0,1.00," in (
        folder / "results/tables/leaderboard.csv"
    ).read_text("utf-8")


def test_in_the_study_our_cuts_never_stand_in_for_the_models(chat):
    chat.answer = lambda prompt: completion("Here are some thoughts on the text.")
    with pytest.raises(topicseg.TopicsegError, match="no usable outline"):
        load("segmenters", "llm")(Passage(UNITS, "en"), **chat.options)


def test_the_adapters_take_it(cut, chat):
    from topicseg.integrations.langchain import TopicSplitter

    splitter = TopicSplitter(method="llm", **chat.options)
    chunks = splitter.create_documents([" ".join(UNITS)])
    assert [chunk.metadata["topic"] for chunk in chunks] == ["A", "B", "C", "D"]
