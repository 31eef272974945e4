"""No key of the config is accepted and unused, and no name refers to nothing."""

import copy
import re
from contextlib import nullcontext

import numpy as np
import pytest
import yaml
from samples import sentences
from tiny_study import ROOT

from topicseg import TopicsegError
from topicseg.features.counts import count_terms
from topicseg.finders.base import Collection
from topicseg.segmenters.base import Passage
from topicseg.study.config import schema
from topicseg.study.config.outputs import Outputs
from topicseg.study.config.plan import Plan
from topicseg.study.config.unused import (
    FINDERS_WITHOUT,
    SEGMENTERS_WITHOUT_VECTORS,
    refuse_dropped_arguments,
)
from topicseg.study.config.validation import validate
from topicseg.study.predict.rivals import is_installed, load
from topicseg.text.terms import terms

CONFIG, SOURCES = (
    yaml.safe_load((ROOT / name).read_bytes()) for name in ("config.yaml", "workflow/sources.yaml")
)


def changed(changes):
    config = copy.deepcopy(CONFIG | SOURCES)
    for key, value in changes.items():
        entry, (*parents, last) = config, key.split(".")
        for parent in parents:
            entry = entry[parent]
        entry[last] = value
    return config


@pytest.mark.parametrize(
    ("key", "value", "message"),
    [
        ("seeds", 0, "seeds: .*greater than or equal to 1"),
        ("cells.fr_rn.noise", 2, "fr_rn.noise: .*less than or equal to 1"),
        ("cells.fr_rn.corpus", "fr_guide", "Use fr_guides"),
        ("finders.cos_cem.params", {"epsilon": -1}, "cos_cem: epsilon: .*greater"),
        ("segmenters.c99.params", {"masks": 5}, "unknown parameter 'masks'. Use mask"),
        ("segmenters.c99.method", "c100", "no 'c100'"),
        ("segmenters.mine", {"function": "nowhere:cut"}, "Cannot import nowhere:cut"),
        ("corpora.mine", {"reader": "choi", "language": "en", "path": "nowhere"}, "does not exist"),
        ("segmenters.c99.experiments", ["benchmark"], "Use benchmarks"),
        ("finders.mine", {"function": "builtins:len"}, "count as its second argument"),
        ("segmenters.treeseg.tune", {"context": [0, -1]}, "treeseg: context: .*greater"),
        ("figures.methods", ["c98"], "Use c99"),
        ("figures.methods", ["c99_lsa_25"], "unknown method to draw"),
        ("figures.corpora", ["wiki5"], "Use wiki50"),
        ("figures.by_name", {"benchmark_curve": {}}, "Use benchmark_curves"),
        ("figures.by_name", {"labadie_curves": {"methods": ["u00"]}}, "unknown method to draw"),
        ("figures.by_name", {"labadie_curves": {"corpora": ["wiki50"]}}, "unknown corpus"),
        ("controlled.factors", {"mixing": "builtins:len"}, "a built-in factor has this name"),
        ("only", ["wiki5"], "Use wiki50"),
        ("segmenters.transeg_carried.threshold_from", "fr_nc", "threshold_from: unknown name"),
        ("segmenters.treeseg.only_with", "topicseg_embedding", "Use topicseg_embeddings"),
        ("finders.lda.only_with", "c99", "only_with: unknown name 'c99'"),
        ("proposed", ["topicseg", "topicsig"], "proposed: unknown segmenter 'topicsig'"),
        ("cells.fr_rn.shares_sentences_with", "fr_rn_bgi", "Use fr_rn_big"),
        ("corpora.physics_asr.counts_as", "phisics", "Use physics"),
        ("segmenters.c99.committed", True, "no committed predictions"),
        ("finders.salton.sweep", {"link": [0.2]}, "tune has no effect beside sweep"),
        ("finders.bow_cem.embeddings", True, "embeddings has no effect on bow_cem"),
        ("finders.topicseg_estimated.themes", 9, "themes has no effect"),
        ("finders.majority.seeds", 2, "seeds has no effect"),
        ("finders.mine", {"function": "builtins:divmod", "ordered": True}, "ordered has no"),
        ("segmenters.u00.vectors", "lsa", "vectors has no effect on u00"),
        ("segmenters.c99.thresholds", [1], "thresholds has no effect"),
        ("segmenters.transeg.threshold_from", "fr_cn", "threshold_from has no effect"),
        ("segmenters.mine", {"function": "builtins:len", "seeded": True}, "no argument `seed`"),
        ("segmenters.mine", {"predictions": {}, "params": {"a": 1}}, "params has no effect"),
        ("sources.fr_labour_guides.digest", "0", "either sha256, or an archive"),
        ("corpora.wiki50.table", "leaderboard", "two results would be written to tables/leaderb"),
        ("corpora.wiki50.table", "summary", "two results would be written to tables/summary"),
        ("corpora.wiki50.table", "scores_clinical", "two results would be written"),
        ("segmenters.c99_lsa.params", {"dimensions": 500}, "Raise lsa_dimensions"),
        ("segmenters.c99_lsa_25.tune", {"dimensions": [50, 400]}, "Raise lsa_dimensions"),
        ("training", {"cue": []}, "only workflow/training.smk"),
    ],
)
def test_a_bad_config_names_the_key_and_the_remedy(key, value, message):
    with pytest.raises(TopicsegError, match=message):
        validate(changed({key: value}))


@pytest.mark.parametrize(
    ("line", "lost"),
    [
        ("--config a=1 --cores 2 --config b=2", "a=1"),
        ("-C a=1 --config b=2", "a=1"),
        ("--configfile=a.yaml --configfiles b.yaml", "a.yaml"),
        ("--configfile a.yaml --cores 2 --configfile a.yaml b.yaml", None),
        ("benchmarks -c2 --configfile a.yaml b.yaml --config a=1 b=2", None),
    ],
)
def test_a_setting_that_snakemake_would_drop_from_its_command_line_is_refused(line, lost):
    with pytest.raises(TopicsegError, match=f"would drop {lost}") if lost else nullcontext():
        refuse_dropped_arguments(line.split())


def test_every_key_is_read_by_more_than_the_checks():
    files = [*ROOT.glob("src/topicseg/study/**/*.py"), *ROOT.glob("workflow/*/**/*.[ps][ym]*")]
    checks = ("schema.py", "validation.py", "unused.py")
    code = "".join(f.read_text() for f in files if f.name not in checks and f.suffix != ".pyc")
    code += (ROOT / "src/topicseg/study/config/schema.py").read_text().partition("@property")[2]
    models = (m for m in vars(schema).values() if hasattr(m, "model_fields"))
    keys = {
        key for model in models if issubclass(model, schema.Strict) for key in model.model_fields
    }
    assert len(keys) > 60 and not {
        key for key in keys if not re.search(rf'[."]{key}\b| {key}: ', code)
    }


def test_null_takes_back_a_key_or_an_entry_that_others_name():
    taken_back = (
        "finders.salton.tune",
        "segmenters.topicseg",
        "cells.fr_cn",
        "corpora.physics_asr",
    )
    config = validate(
        changed(dict.fromkeys(taken_back) | {"finders.salton.sweep": {"link": [0.2]}})
    )
    assert not config.finders["salton"].tune and config.under_test == "topicseg_embeddings"


@pytest.mark.parametrize(("is_lower", "side"), [(True, "Lower"), (False, "Higher")])
def test_a_metrics_tables_know_which_way_is_better(is_lower, side):
    metrics = {"gap": {"function": "builtins:len", "lower_is_better": is_lower}}
    items = Outputs(Plan(validate(changed({"metrics": metrics})))).items
    (table,) = (item for item in items if item.name == "benchmark_gap")
    assert table.caption.endswith(f"{side} is better for gap.")
    assert table.arguments["lower_is_better"] == is_lower


def test_the_default_never_runs_under_the_name_neural():
    changes = {"segmenters.topicseg_neural.committed": False}
    ran = Plan(validate(changed(changes))).pairs("cuts")
    assert ("wiki50", "topicseg_neural") in ran and ("fr_debates", "topicseg_neural") not in ran


class Unreadable:
    def __getattr__(self, name):
        raise AssertionError(f"{name} was read")

    def __bool__(self):
        raise AssertionError("it was read")


@pytest.mark.parametrize("method", SEGMENTERS_WITHOUT_VECTORS)
def test_a_segmenter_that_is_refused_vectors_reads_none(method):
    assert load("segmenters", method)(Passage(sentences(), "en", Unreadable())).split(3).size == 36


@pytest.mark.parametrize("method", FINDERS_WITHOUT["embeddings"][:-1])
def test_a_finder_that_is_refused_more_reads_only_counts(method):
    if is_installed(method):
        others = dict.fromkeys(("concepts", "vectors", "runs"), Unreadable())
        found = load("finders", method)(
            Collection(count_terms(terms(sentences(), "en")), **others), 3, 0
        )
        assert np.shape(found.labels) == (36,)


def test_captions_name_transegs_stand_ins_only_if_it_runs():
    only_benchmark = {"only": ["wiki50"], "corpora.wiki50.experiments": ["benchmarks"]}
    dropped = {"segmenters.transeg": None, "segmenters.transeg_printed": None}
    for changes, is_named in ((only_benchmark, True), (only_benchmark | dropped, False)):
        items = Outputs(Plan(validate(changed(changes)))).items
        (table,) = (item for item in items if item.name == "scores_wiki50")
        assert ("SYGFRAN" in table.caption) == is_named
