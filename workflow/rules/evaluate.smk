def predictions(pattern):
    def by_method(wildcards):
        methods = plan.methods(wildcards.experiment, wildcards.dataset)
        return {f"by_{m}": pattern.format(dataset=wildcards.dataset, method=m) for m in methods}

    return by_method


def experiments_on(task):
    return one_of(name for name in plan.scored if plan.experiment(name).task == task)


SCORE_CUTS = job("score_cuts", jobs.score)


rule score_cuts:
    input:
        unpack(predictions(CUTS)),
        corpus=DATASET,
        recipe=SCORE_CUTS.file,
    output:
        SCORES,
    log:
        log_of("score_cuts/{experiment}.{dataset}"),
    benchmark:
        timing_of("score_cuts/{experiment}.{dataset}")
    wildcard_constraints:
        experiment=experiments_on("cuts"),
    threads: 1
    resources:
        mem_mb=1500,
        runtime=5,
    params:
        job=SCORE_CUTS.params,
    script:
        "../scripts/score_cuts.py"


SCORE_THEMES = job("score_themes", jobs.score)


rule score_themes:
    input:
        unpack(predictions(THEMES)),
        corpus=DATASET,
        orders=ORDERS,
        recipe=SCORE_THEMES.file,
    output:
        SCORES,
    log:
        log_of("score_themes/{experiment}.{dataset}"),
    benchmark:
        timing_of("score_themes/{experiment}.{dataset}")
    wildcard_constraints:
        experiment=experiments_on("themes"),
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        job=SCORE_THEMES.params,
    script:
        "../scripts/score_themes.py"


DESCRIBE_CONCEPTS = job("describe_concepts")


rule describe_concepts:
    input:
        counts=lambda w: COUNTS.format(dataset=w.dataset, terms="words"),
        spaces=lambda w: SPACES.format(dataset=w.dataset, space=needs.paper_space),
        recipe=DESCRIBE_CONCEPTS.file,
    output:
        DETAILS.replace("{kind}", "concepts"),
    log:
        log_of("describe_concepts/{dataset}"),
    benchmark:
        timing_of("describe_concepts/{dataset}")
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        job=DESCRIBE_CONCEPTS.params,
    script:
        "../scripts/describe_concepts.py"


ILLUSTRATE = job("illustrate", jobs.illustrate)


rule illustrate:
    input:
        corpus=DATASET,
        c99=CUTS.replace("{method}", "c99"),
        transeg=CUTS.replace("{method}", "transeg"),
        vectors=lambda w: VECTORS.format(
            dataset=w.dataset, kind=needs.vectors(w.dataset, "transeg")
        ),
        recipe=ILLUSTRATE.file,
    output:
        DETAILS.replace("{kind}", "illustrations"),
    log:
        log_of("illustrate/{dataset}"),
    benchmark:
        timing_of("illustrate/{dataset}")
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=ILLUSTRATE.params,
    script:
        "../scripts/illustrate.py"


rule evaluate:
    """scores/: the scores of every prediction."""
    input:
        [expand(SCORES, experiment=name, dataset=plan.scored[name]) for name in plan.experiments],


SCORE_TITLES = job("score_titles")


def title_model(wildcards):
    """Titles are compared by their embeddings only where the run has the model anyway."""
    is_embedded = wildcards.dataset in needs.using("embeddings")
    return [SOURCE.format(source=MODEL)] if is_embedded else []


rule score_titles:
    input:
        model=title_model,
        corpus=DATASET,
        recipe=SCORE_TITLES.file,
    output:
        DETAILS.replace("{kind}", "titles"),
    log:
        log_of("score_titles/{dataset}"),
    benchmark:
        timing_of("score_titles/{dataset}")
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        job=SCORE_TITLES.params,
    script:
        "../scripts/score_titles.py"


SCORE_MINUTES = job("score_minutes")


rule score_minutes:
    input:
        corpus=DATASET,
        recipe=SCORE_MINUTES.file,
    output:
        DETAILS.replace("{kind}", "minutes"),
    log:
        log_of("score_minutes/{dataset}"),
    benchmark:
        timing_of("score_minutes/{dataset}")
    threads: 1
    resources:
        mem_mb=1000,
        runtime=10,
    params:
        job=SCORE_MINUTES.params,
    script:
        "../scripts/score_minutes.py"


INSPECT = job("inspect_cuts", jobs.inspect)


rule inspect_cuts:
    input:
        unpack(
            lambda w: {
                f"by_{m}": CUTS.format(dataset=w.dataset, method=m)
                for m in jobs.inspected(w.dataset)
            }
        ),
        corpus=DATASET,
        template=f"{workflow.basedir}/workflow/report/cuts.html",
        recipe=INSPECT.file,
    output:
        OUT + "/pages/{dataset}.html",
    log:
        log_of("inspect_cuts/{dataset}"),
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        job=INSPECT.params,
    script:
        "../scripts/inspect_cuts.py"


rule pages:
    """pages/: gold cuts against each method's, for each corpus. They hold corpus text."""
    input:
        expand(rules.inspect_cuts.output, dataset=CUT_DATASETS),
