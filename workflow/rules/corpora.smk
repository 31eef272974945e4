def source_of(wildcards):
    name = plan.texts[wildcards.dataset].source
    return SOURCE.format(source=name) if name else []


READ_CORPUS = job("read_corpus", jobs.read_corpus)


rule read_corpus:
    input:
        source=source_of,
        recipe=READ_CORPUS.file,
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
        mem_mb=1500,
        runtime=10,
    params:
        job=READ_CORPUS.params,
    script:
        "../scripts/read_corpus.py"


COUNT_TERMS = job("count_terms", jobs.count_terms)


rule count_terms:
    input:
        DATASET,
        recipe=COUNT_TERMS.file,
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
        job=COUNT_TERMS.params,
    script:
        "../scripts/count_terms.py"


EXPORT_UNITS = job("export_units")


rule export_units:
    input:
        corpus=DATASET,
        recipe=EXPORT_UNITS.file,
    output:
        OUT + "/units/{dataset}.jsonl",
    log:
        log_of("export_units/{dataset}"),
    benchmark:
        timing_of("export_units/{dataset}")
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=EXPORT_UNITS.params,
    script:
        "../scripts/export_units.py"


rule preprocess:
    """data/: every corpus, read and checked."""
    input:
        expand(DATASET, dataset={plan.origin(dataset) for dataset, _ in plan.pairs()}),


rule units:
    """units/: the scored documents with their ids, for methods that run elsewhere."""
    input:
        expand(rules.export_units.output, dataset=CUT_DATASETS),
