def counts_for_space(wildcards):
    terms = settings.concept_spaces[wildcards.space].get("terms", "words")
    return COUNTS.format(dataset=wildcards.dataset, terms=terms)


LEARN_CONCEPTS = job("learn_concepts", jobs.learn_concepts)


rule learn_concepts:
    input:
        counts_for_space,
        recipe=LEARN_CONCEPTS.file,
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
        job=LEARN_CONCEPTS.params,
    script:
        "../scripts/learn_concepts.py"


BUILD_LEXICON = job("build_lexicon")


rule build_lexicon:
    input:
        sources=lambda w: expand(SOURCE, source=LEXICON_SOURCES[w.language]),
        recipe=BUILD_LEXICON.file,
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
        job=BUILD_LEXICON.params,
    script:
        "../scripts/build_lexicon.py"


rule concepts:
    """concepts/ and lexicons/: the learned concept spaces, and the thesaurus."""
    input:
        [
            SPACES.format(dataset=dataset, space=space)
            for dataset, finder in plan.pairs("themes")
            if (space := settings.finders[finder].concepts)
        ],
        [LEXICON.format(language=plan.language(dataset)) for dataset in needs.using(*PARSED)],
