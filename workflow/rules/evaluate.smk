def methods(wildcards):
    return plan.methods(wildcards.experiment, wildcards.dataset)


def predictions(pattern):
    return lambda w: expand(pattern, dataset=w.dataset, method=methods(w))


rule score_cuts:
    input:
        corpus=DATASET,
        predictions=predictions(CUTS),
    output:
        SCORES,
    log:
        log_of("score/{experiment}.{dataset}"),
    benchmark:
        timing_of("score/{experiment}.{dataset}")
    wildcard_constraints:
        experiment="benchmarks|corpus_quality|segmenter_ablations",
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        methods=methods,
        code=code("score_cuts"),
    script:
        "../scripts/score_cuts.py"


rule score_controlled:
    input:
        corpus=DATASET,
        predictions=predictions(CUTS),
    output:
        SCORES,
    log:
        log_of("score/{experiment}.{dataset}"),
    benchmark:
        timing_of("score/{experiment}.{dataset}")
    wildcard_constraints:
        experiment="controlled",
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        methods=methods,
        code=code("score_controlled"),
    script:
        "../scripts/score_controlled.py"


rule score_themes:
    input:
        corpus=DATASET,
        orders=ORDERS,
        predictions=predictions(THEMES),
    output:
        SCORES,
    log:
        log_of("score/{experiment}.{dataset}"),
    benchmark:
        timing_of("score/{experiment}.{dataset}")
    wildcard_constraints:
        experiment=one_of(THEME_EXPERIMENTS),
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        methods=methods,
        code=code("score_themes"),
    script:
        "../scripts/score_themes.py"


rule describe_concepts:
    input:
        counts=lambda w: COUNTS.format(dataset=w.dataset, terms="words"),
        spaces=lambda w: SPACES.format(dataset=w.dataset, space=plan.paper_space),
    output:
        SCORES.replace("{experiment}", "concepts"),
    log:
        log_of("score/concepts.{dataset}"),
    benchmark:
        timing_of("score/concepts.{dataset}")
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        code=code("describe_concepts"),
    script:
        "../scripts/describe_concepts.py"


rule evaluate:
    input:
        [expand(SCORES, experiment=name, dataset=plan.datasets(name)) for name in plan.experiments],


rule illustrate:
    input:
        corpus=DATASET,
        c99=CUTS.replace("{method}", "c99"),
        transeg=CUTS.replace("{method}", "transeg"),
        vectors=lambda w: VECTORS.format(dataset=w.dataset, kind=plan.vectors(w.dataset, "transeg")),
    output:
        SCORES.replace("{experiment}", "illustrations"),
    log:
        log_of("score/illustrations.{dataset}"),
    benchmark:
        timing_of("score/illustrations.{dataset}")
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        methods=lambda _: {name: settings.segmenters[name].params for name in ("c99", "transeg")},
        code=code("illustrate"),
    script:
        "../scripts/illustrate.py"
