# The default segmenter's shipped weights. No part of `study`: see `make weights`.

from topicseg.study.recipes import Recipe
from topicseg.study.training.plan import NONE, Training

CUE = OUT + "/weights/cue.{without}.npz"
WEIGHTS = OUT + "/weights/weights.{without}.npz"


def cue_inputs(wildcards):
    training = Training.of(settings, wildcards.without)
    return {
        "corpora": expand(DATASET, dataset=training.cue),
        "held_out": expand(DATASET, dataset=training.held_out),
    }


def settings_inputs(wildcards):
    training = Training.of(settings, wildcards.without)
    own_cue = training.cue != settings.training.cue
    files = {f"dev_{name}": DATASET.format(dataset=name) for name in training.settings}
    files["cue"] = CUE.format(without=wildcards.without if own_cue else NONE)
    if wildcards.without == NONE:
        embedded = [name for name in training.settings if name in needs.using("embeddings")]
        files["model"] = SOURCE.format(source=MODEL)
        files["embedded"] = expand(DATASET, dataset=embedded)
        files["vectors"] = expand(VECTORS, dataset=embedded, kind="embeddings")
    return files


def left_out_groups():
    groups = settings.training.left_out if settings.training else ()
    return {group: Training.of(settings, group).scored for group in groups}


def left_out_inputs(_):
    groups = left_out_groups()
    files = {f"without_{group}": WEIGHTS.format(without=group) for group in groups}
    return files | {f"test_{d}": DATASET.format(dataset=d) for ds in groups.values() for d in ds}


TRAIN_CUE = job("train_cue")


rule train_cue:
    input:
        unpack(cue_inputs),
        recipe=TRAIN_CUE.file,
    output:
        CUE,
    log:
        log_of("train_cue/{without}"),
    threads: 1
    resources:
        mem_mb=4000,
        runtime=20,
    params:
        job=TRAIN_CUE.params,
    script:
        "../scripts/train_cue.py"


FIT_SETTINGS = job("fit_settings", jobs.train)


rule fit_settings:
    input:
        unpack(settings_inputs),
        recipe=FIT_SETTINGS.file,
    output:
        WEIGHTS,
    log:
        log_of("fit_settings/{without}"),
    threads: 1
    resources:
        mem_mb=4000,
        runtime=30,
    params:
        job=FIT_SETTINGS.params,
    script:
        "../scripts/fit_settings.py"


SCORE_LEFT_OUT = job("score_left_out", lambda: Recipe({"groups": left_out_groups()}))


rule leave_one_out:
    """weights/leave_one_out.md: the default segmenter's scores on kinds of text that it never saw."""
    input:
        unpack(left_out_inputs),
        recipe=SCORE_LEFT_OUT.file,
    output:
        OUT + "/weights/leave_one_out.md",
    log:
        log_of("leave_one_out"),
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        job=SCORE_LEFT_OUT.params,
    script:
        "../scripts/score_left_out.py"


rule weights:
    """weights/weights.none.npz: the default segmenter's weights, trained afresh."""
    input:
        WEIGHTS.format(without=NONE),
