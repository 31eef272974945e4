# How the default segmenter does on text that it was not trained on. No part of `study`.

ABLATED = OUT + "/weights/ablated.{without}.json.gz"
UNSEEN = OUT + "/unseen/{dataset}.json.gz"
FORECASTS = OUT + "/unseen/forecasts/{dataset}.json.gz"
ABLATE = job("ablate", jobs.ablate)
TABULATE_LEFT_OUT = job("tabulate_left_out", jobs.tabulate_left_out)
SCORE_UNSEEN = job("score_unseen", jobs.score_unseen)
TABULATE_UNSEEN = job("tabulate_unseen", jobs.tabulate_unseen)


rule ablate:
    input:
        unpack(lambda w: corpus_inputs(jobs.genres[w.without])),
        weights=WEIGHTS,
        vectors=SAMPLE_VECTORS,
        recipe=ABLATE.file,
    output:
        ABLATED,
    log:
        log_of("ablate/{without}"),
    threads: 1
    resources:
        mem_mb=2000,
        runtime=20,
    params:
        job=ABLATE.params,
    script:
        "../scripts/ablate.py"


rule leave_one_out:
    """weights/*.md: the default segmenter, whole and ablated, with each genre left out of training."""
    input:
        outcomes=lambda _: expand(ABLATED, without=jobs.genres),
        recipe=TABULATE_LEFT_OUT.file,
    output:
        genres=OUT + "/weights/leave_one_out.md",
        ablations=OUT + "/weights/ablations.md",
        translations=OUT + "/weights/translations.md",
    log:
        log_of("leave_one_out"),
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        job=TABULATE_LEFT_OUT.params,
    script:
        "../scripts/tabulate_left_out.py"


rule score_unseen:
    input:
        corpus=DATASET,
        recipe=SCORE_UNSEEN.file,
    output:
        outcomes=UNSEEN,
        forecasts=FORECASTS,
    log:
        log_of("score_unseen/{dataset}"),
    wildcard_constraints:
        dataset=r"[\w-]+",
    threads: 1
    resources:
        mem_mb=2000,
        runtime=20,
    params:
        job=SCORE_UNSEEN.params,
    script:
        "../scripts/score_unseen.py"


rule unseen:
    """unseen/: the segmenters on five corpora that shaped no choice, and a reliability diagram."""
    input:
        outcomes=lambda _: expand(UNSEEN, dataset=training_of(settings).unseen),
        forecasts=lambda _: expand(FORECASTS, dataset=training_of(settings).unseen),
        recipe=TABULATE_UNSEEN.file,
    output:
        table=OUT + "/unseen/unseen.md",
        figure=OUT + "/unseen/reliability.png",
        points=OUT + "/unseen/reliability.csv",
    log:
        log_of("unseen"),
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        job=TABULATE_UNSEEN.params,
    script:
        "../scripts/tabulate_unseen.py"
