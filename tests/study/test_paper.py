"""The paper, filled from the committed run: each sentence holds, and the PDF is of that run."""

import re

import pypandoc
import pypdfium2
import pytest
import yaml
from tiny_study import ROOT

from topicseg.study.analysis.tidy import read_frames
from topicseg.study.config.outputs import Outputs
from topicseg.study.config.params import write_paper
from topicseg.study.config.plan import Plan
from topicseg.study.config.validation import validate
from topicseg.study.report import paper
from topicseg.study.report.render import save_items

REFERENCE, TEMPLATES = ROOT / "results/reference", ROOT / "workflow/report"
CONFIG, SOURCES = (
    yaml.safe_load((ROOT / name).read_bytes()) for name in ("config.yaml", "workflow/sources.yaml")
)
PLAN = Plan(validate(CONFIG | SOURCES))
ITEMS = Outputs(PLAN).items
ESTIMATES, EFFECTS = (
    read_frames([REFERENCE / "tables" / name]) for name in ("estimates.csv.gz", "effects.csv")
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("redrawn")
    tables = [item for item in ITEMS if item.kind == "tables"]
    save_items(tables, folder, estimates=ESTIMATES, effects=EFFECTS)
    (folder / "figures").mkdir()
    for name in (item.name for item in ITEMS if item.kind == "figures"):
        (folder / f"figures/{name}.svg").write_text("<svg></svg>")
    return folder


def filled(folder, estimates=ESTIMATES, effects=EFFECTS, **about):
    return paper.filled(TEMPLATES, folder, ITEMS, estimates, effects, write_paper(PLAN) | about)


@pytest.fixture(scope="module")
def source(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(paper, "passage", lambda caller: caller())  # so that none can be left out
        return filled(folder)


@pytest.fixture(scope="module")
def pages():
    return [page.get_textpage() for page in pypdfium2.PdfDocument(REFERENCE / "paper.pdf")]


def test_the_committed_run_bears_out_every_sentence(source):
    assert re.findall(rf"[^.]*\.[^.]*{paper.CONTRADICTED}", source) == []


def test_a_run_that_contradicts_a_sentence_marks_it_and_no_other(folder):
    is_changed = (EFFECTS["effect"] == "mixing") & (EFFECTS["method"] == "transeg")
    source = filled(folder, effects=EFFECTS.assign(ci_low=EFFECTS["ci_low"].mask(is_changed, -1)))
    assert source.count(paper.CONTRADICTED) == 1
    assert f"and the guides agree. [**{paper.CONTRADICTED}" in source


def test_prose_about_what_a_run_lacks_is_left_out(folder):
    source = filled(
        folder,
        ESTIMATES[~ESTIMATES["experiment"].isin(["benchmarks", "leaderboard"])],
        EFFECTS[EFFECTS["experiment"] != "benchmarks"],
    )
    assert "Salton's method collapses only" in source
    assert "On a leaderboard" not in source and paper.CONTRADICTED not in source


def test_no_result_is_typed_into_the_prose():
    prose = re.sub(r"{{.*?}}|{%.*?%}", "", (TEMPLATES / "paper.md").read_text("utf-8"))
    assert set(re.findall(r"\d+\.\d+", prose)) == {"0.45", "0.5"}  # the paper's threshold, and β


def test_every_result_in_the_prose_is_in_a_table_that_its_sentence_links_to(source, folder):
    prose = re.sub(r"(?ms)^:::.*?^:::|^!\[.*?$|^#.*?$", "", source.partition("# References")[0])
    settings, checked = {"0.45", "0.3"}, 0  # the paper's threshold, and our version
    for sentence in re.split(r"(?<!et al)\.\**\s+(?=[A-Z*$])", prose):
        names = re.findall(r"\(#tables-(\w+)\)", sentence)
        tables = (folder / f"tables/{name}.csv" for name in names if name != "deviations")
        shown = set(re.findall(r"\d+\.\d+", " ".join(t.read_text("utf-8") for t in tables)))
        said = set(re.findall(r"\d+\.\d+", sentence)) - settings
        assert said <= shown, sentence
        checked += len(said)
    assert checked > 60


def test_the_committed_tables_are_those_of_the_committed_estimates_and_effects(folder):
    made = {path.name: path.read_text("utf-8") for path in folder.glob("tables/*.md")}
    assert made == {path.name: path.read_text("utf-8") for path in REFERENCE.glob("tables/*.md")}


def test_the_committed_pdf_has_todays_abstract_and_conclusion(source, pages):
    def letters(text):
        return re.sub(r"[\W_]", "", text)

    printed = letters("".join(page.get_text_range() for page in pages))
    for heading in ("Abstract {-}", "Conclusion"):
        text = source.partition(f"# {heading}")[2].strip().partition("\n\n")[0]
        assert len(text) > 300 and letters(text)[:300] in printed
    assert letters(paper.CONTRADICTED) not in printed


def test_the_paper_is_short(source, pages):
    texts = [page.get_text_range() for page in pages]
    assert 8 <= next(i for i, text in enumerate(texts) if re.search(r"(?m)^References", text)) < 12
    for kind in ("Table", "Figure"):
        assert 0 < len(re.findall(rf"\*\*{kind}\xa0\d", source)) <= 8
    assert len([item for item in ITEMS if item.kind == "figures"]) <= 20


def test_nothing_reaches_into_a_margin(pages):
    for page in pages:
        boxes = [page.get_rect(i) for i in range(page.count_rects())]
        assert min(box[0] for box in boxes) > 54 and max(box[2] for box in boxes) < 542
        assert min(box[1] for box in boxes) > 20


def test_every_reference_is_cited(source):
    keys = re.findall(r"@\w+{(\w+),", (TEMPLATES / "references.bib").read_text("utf-8"))
    assert set(keys) == set(re.findall(r"@([a-z]+\d{4})", source))


def test_a_users_words_stay_text():
    words = r"<b>x</b> ![a](/etc/hostname) @choi2000 $y$ `z` ^w^ *v* \u [t]{.mark} {{ s }}"
    assert (
        pypandoc.convert_text(paper.as_text(words), "plain", "markdown", ["--wrap=none"]).strip()
        == words
    )


def test_a_benchmarks_size_is_its_documents_outside_dev(source):
    sizes = re.findall(r"\*([^*]+)\*: [^*]*\(documents scored: (\d+)\)", source)
    assert (paper.as_text("Wiki-50"), "40") in sizes and "Raw natural" not in dict(sizes)
