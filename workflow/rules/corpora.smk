rule read_corpus:
    input:
        source=lambda w: (
            SOURCE.format(source=name) if (name := plan.texts[w.dataset].source) else []
        ),
        local=lambda w: list(plan.local_files(w.dataset).values()),
    output:
        DATASET,
    log:
        log_of("read_corpus/{dataset}"),
    benchmark:
        timing_of("read_corpus/{dataset}")
    wildcard_constraints:
        dataset=one_of(plan.texts),
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        reading=lambda w: plan.texts[w.dataset].model_dump(include={"reader", "language", "params"}),
        files=lambda w: plan.texts[w.dataset].files,
        names=lambda w: list(plan.local_files(w.dataset)),
        code=lambda w: code("read_corpus", module_name("corpora", plan.texts[w.dataset].reader)),
    script:
        "../scripts/read_corpus.py"


rule count_terms:
    input:
        DATASET,
    output:
        COUNTS,
    log:
        log_of("count_terms/{dataset}.{terms}"),
    benchmark:
        timing_of("count_terms/{dataset}.{terms}")
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        min_paragraphs=settings.min_paragraphs,
        code=code("count_terms"),
    script:
        "../scripts/count_terms.py"


rule preprocess:
    input:
        expand(DATASET, dataset={plan.origin(dataset) for dataset, _ in plan.pairs()}),
