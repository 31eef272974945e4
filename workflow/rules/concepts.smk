rule learn_concepts:
    input:
        lambda w: COUNTS.format(dataset=w.dataset, terms="words"),
    output:
        SPACES,
    log:
        log_of("learn_concepts/{dataset}.{space}"),
    benchmark:
        timing_of("learn_concepts/{dataset}.{space}")
    threads: 1
    resources:
        mem_mb=1500,
        runtime=15,
    params:
        space=lambda w: settings.concept_spaces[w.space],
        seeds=lambda w: plan.space_seeds(w.space),
        code=code("learn_concepts"),
    script:
        "../scripts/learn_concepts.py"


rule build_lexicon:
    input:
        lambda w: expand(SOURCE, source=LEXICON_SOURCES[w.language]),
    output:
        LEXICON,
    log:
        log_of("build_lexicon/{language}"),
    benchmark:
        timing_of("build_lexicon/{language}")
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        code=code("build_lexicon"),
    script:
        "../scripts/build_lexicon.py"


rule concepts:
    input:
        [
            SPACES.format(dataset=dataset, space=space)
            for dataset, finder in plan.pairs(*THEME_EXPERIMENTS)
            if (space := settings.finders[finder].concepts)
        ],
        [LEXICON.format(language=plan.language(dataset)) for dataset in plan.parsed],
