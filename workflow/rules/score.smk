# Scores the stored predictions, and computes the other numbers that the report shows.
def predictions(pattern):
    def by_method(wildcards):
        methods = plan.methods(wildcards.experiment, wildcards.dataset)
        return {f"by_{m}": pattern.format(dataset=wildcards.dataset, method=m) for m in methods}

    return by_method


def experiments_on(task):
    return one_of(name for name in plan.scored if plan.known[name].task == task)


rule score_cuts:
    input:
        unpack(predictions(CUTS)),
        corpus=DATASET,
    output:
        SCORES,
    log:
        log_of("score_cuts/{experiment}.{dataset}"),
    benchmark:
        timing_of("score_cuts/{experiment}.{dataset}")
    wildcard_constraints:
        experiment=experiments_on("cuts"),
    resources:
        mem_mb=1500,
        runtime=5,
    params:
        settings=lambda w: job_params.score(plan, w.experiment, w.dataset),
        code=code_of("score/score_cuts.py", lambda _: job_params.metric_modules(settings, "cuts")),
        files=lambda w: files_read(
            "score_cuts/{experiment}.{dataset}", w, job_params.metric_modules(settings, "cuts")
        ),
    script:
        "../scripts/score/score_cuts.py"


rule score_themes:
    input:
        unpack(predictions(THEMES)),
        corpus=DATASET,
        orders=ORDERS,
    output:
        SCORES,
    log:
        log_of("score_themes/{experiment}.{dataset}"),
    benchmark:
        timing_of("score_themes/{experiment}.{dataset}")
    wildcard_constraints:
        experiment=experiments_on("themes"),
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        settings=lambda w: job_params.score(plan, w.experiment, w.dataset),
        code=code_of(
            "score/score_themes.py", lambda _: job_params.metric_modules(settings, "themes")
        ),
        files=lambda w: files_read(
            "score_themes/{experiment}.{dataset}", w, job_params.metric_modules(settings, "themes")
        ),
    script:
        "../scripts/score/score_themes.py"


rule evaluate:
    """scores/: the scores of every prediction."""
    input:
        [expand(SCORES, experiment=name, dataset=plan.scored[name]) for name in plan.scored],


rule describe_concepts:
    input:
        counts=lambda w: COUNTS.format(dataset=w.dataset, terms="words"),
        spaces=lambda w: SPACES.format(dataset=w.dataset, space=dependencies.paper_space),
    output:
        SCORES.replace("{experiment}", "concept_space"),
    log:
        log_of("describe_concepts/{dataset}"),
    benchmark:
        timing_of("describe_concepts/{dataset}")
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        code=code_of("score/describe_concepts.py"),
    script:
        "../scripts/score/describe_concepts.py"


rule trace_transeg:
    input:
        corpus=DATASET,
        vectors=lambda w: vectors_for(w.dataset, "transeg"),
    output:
        SCORES.replace("{experiment}", "illustrations"),
    log:
        log_of("trace_transeg/{dataset}"),
    benchmark:
        timing_of("trace_transeg/{dataset}")
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        code=code_of("score/trace_transeg.py"),
    script:
        "../scripts/score/trace_transeg.py"
