"""The config check, the table formats and the comparison with the reference."""

import matplotlib
import numpy as np
import pandas as pd
import pytest
import yaml
from tiny_study import ROOT

from topicseg import TopicsegError
from topicseg.study.analysis.estimates import read_published
from topicseg.study.analysis.scores import Score
from topicseg.study.analysis.tidy import ESTIMATES, frame_from, read_frames, write_checked_frame
from topicseg.study.report import reference, tables
from topicseg.study.report.figures import Series, label_lines
from topicseg.study.report.render import save_table
from topicseg.study.report.style import _LOOKS, looks, panels, use_style
from topicseg.study.report.tables import plus_minus
from topicseg.study.runtime import manifest

CONFIG, SOURCES, PUBLISHED = (
    yaml.safe_load((ROOT / name).read_bytes())
    for name in ("config.yaml", "workflow/sources.yaml", "workflow/published.yaml")
)
SUMMARY = "method,mean,ci_low,ci_high\n"


@pytest.mark.parametrize("kept", [0, 20, -3])
def test_estimates_that_were_cut_short_are_refused(tmp_path, kept):
    write_checked_frame(frame_from([{"mean": 12.5}] * 3, ESTIMATES), tmp_path / "a.csv")
    assert list(read_frames([tmp_path / "a.csv"])["mean"]) == [12.5] * 3
    (tmp_path / "a.csv").write_bytes((tmp_path / "a.csv").read_bytes()[:kept])
    with pytest.raises(TopicsegError, match="is damaged"):
        read_frames([tmp_path / "a.csv"])


def test_published_class_counts_add_up_to_the_published_precision():
    for name, classes in PUBLISHED["classes"].items():
        for method in ("cos_cem", "bow_cem", "salton"):
            right, _, withheld = np.sum([row[method] for row in classes.values()], axis=0)
            expected = read_published(PUBLISHED)[Score(name, method, "own", "micro_precision")]
            assert 100 * right / (right + withheld) == pytest.approx(expected, abs=0.15)


def test_text_stays_text_in_every_table_format():
    table = pd.DataFrame([[r"\input{x}_<b>", "-1.5 [-2.0, +1.0]"]], columns=["=a|b", "x"])
    assert tables.csv(table, "") == '\'=a|b,x\n\\input{x}_<b>,"-1.5 [-2.0, +1.0]"\n'
    assert r"| =a\|b | x |" in tables.markdown(table, "")
    assert "_&lt;b&gt;" in tables.html(table, "") and "<i>" not in tables.html(table, "<i>")
    latex = tables.latex(table, "50% & more", "t")
    assert r"\textbackslash{}input\{x\}\_" in latex and r"50\% \& more" in latex


def test_an_exported_table_explains_its_own_marks(tmp_path):
    table = pd.DataFrame({"Method": ["mine†", "other"], "Pk": ["1.0 ±0.5", "2.0*"]})
    save_table(table, "A star marks a loss.", tmp_path / "t")
    for suffix in ("csv", "md", "tex", "html"):
        text = (tmp_path / f"t.{suffix}").read_text("utf-8")
        assert all(words in text for words in ("A star marks", "labelled text", "interval"))


def test_columns_of_one_group_share_a_heading_and_no_table_is_scaled():
    table = pd.DataFrame([["C99", 1.5, 2.0]], columns=["Method", "Tuned: Pk", "Tuned: F1"])
    assert '<th colspan="2" align="center">Tuned</th>' in tables.html(table, "")
    latex = tables.latex(table, "", "t")
    assert r"\multicolumn{2}{c}{\shortstack{Tuned}}" in latex and r"C99 & 1.5 & 2 \\" in latex
    assert r"\fontsize{8}" in latex and "box" not in latex


@pytest.mark.parametrize(
    ("old", "new", "agrees"),
    [
        ("C99,12.0 ±1.0,201", "C99,12.4 ±1.0,200", True),
        ("C99,12.0 ±1.0,201", "C99,13.0 ±1.0,200", False),
        ("C99,12.0 ±1.0,201", "U00,12.0 ±1.0,200", False),
        ("C99,12.0 ±1.0,201", "C99,12.0 ±1.0,210", False),
        ("C99,12.0 ±1.0,201", "", False),
        ("C99,12", "C99,12.3", True),
        ("topicseg_embeddings,12.0", "topicseg_embeddings,12.4", True),
        ("topicseg_embeddings,12.0", "topicseg_embeddings,13.5", False),
        ("method,ci_low\nk_embeddings,12.0", "method,ci_low\nk_embeddings,12.4", True),
        ("method,ci_low\nk_embeddings,12.0", "method,ci_low\nk_embeddings,14.5", False),
        ("method,ci_low\nC99,12.0", "method,ci_low\nC99,13.0", False),
        (SUMMARY + "bertopic,76.3,74.8,77.9", SUMMARY + "bertopic,77.2,73.6,80.7", True),
        (SUMMARY + "bertopic,76.3,74.8,77.9", SUMMARY + "bertopic,72.0,70.5,73.5", False),
        (SUMMARY + "bertopic,76.3,74.8,77.9", SUMMARY + "bertopic,81.0,79.5,82.5", False),
        (SUMMARY + "bertopic,76.3,74.8,77.9", SUMMARY + "bertopic,76.3,,", False),
        (SUMMARY + "bertopic,76.3,74.8,77.9", SUMMARY + "lda,76.3,74.8,77.9", False),
        (SUMMARY + "lda,76.3,74.8,77.9", SUMMARY + "lda,77.2,73.6,80.7", False),
        (
            "Method,NMI\nBERTopic's recipe,76.3 ±1.5",
            "Method,NMI\nBERTopic's recipe,77.2 ±3.5",
            True,
        ),
        ("Method,NMI\nBERTopic's recipe,76.3 ±1.5", "Method,NMI\nLDA,76.3 ±1.5", False),
    ],
)
def test_check_fails_past_its_tolerances(tmp_path, old, new, agrees):
    for folder, text in (("old", old), ("new", new)):
        (tmp_path / folder / "tables").mkdir(parents=True)
        (tmp_path / folder / "tables/a.csv").write_text(text, "utf-8")
    manifest.update(tmp_path / "new", ["tables/a.csv"])
    assert (not list(reference.differences(tmp_path / "old", tmp_path / "new"))) == agrees


def test_an_interval_that_the_range_cuts_short_is_shown_by_its_ends():
    assert plus_minus(26.1, 0, 100) == "26.1 [0.0, 100.0]"
    assert plus_minus(26.1, 20.1, 32.1) == "26.1 ±6.0"


def test_names_are_written_beside_their_own_lines_and_clear_of_each_other():
    _, (axis,) = panels([""])
    series = [Series(f"line {y}", np.array([(0, y), (100, y + 5)]), "black") for y in (10, 45, 80)]
    axis.set(xlim=(0, 100), ylim=(0, 100))
    label_lines({axis: series})
    heights = [text.get_position()[1] for text in axis.texts]
    assert heights == pytest.approx([12, 47, 82], abs=12)
    boxes = [text.get_window_extent() for text in axis.texts]
    assert [box.count_overlaps(boxes) for box in boxes] == [1, 1, 1]


def test_no_two_methods_of_a_figure_look_alike():
    everyone = looks([*_LOOKS, *(f"mine_{i}" for i in range(20))]).values()
    assert len({(look["color"], look["marker"]) for look in everyone}) == len(everyone)
    few = looks(["bayesseg", "mine", "transeg", "kernel_cpd", "even", "random", "yours"]).values()
    assert len({look["color"] for look in few}) == len({look["marker"] for look in few}) == 7


@pytest.mark.parametrize("width", [2, 3.4, 6.7])
def test_a_figure_of_many_panels_fits_a_page(width):
    with matplotlib.rc_context():
        use_style(width)
        assert panels(["wiki50"] * 15, height=2.1, narrowest=2.1)[0].get_figheight() < 9


def test_a_caption_explains_only_what_its_table_has():
    table = pd.DataFrame({"Cuts": ["1.0"]})
    caption = "Scores. {if Cuts: Cuts are counted.} {if Pk: Pk is an error.} The end."
    assert tables.with_legend(table, caption) == "Scores. Cuts are counted. The end."
