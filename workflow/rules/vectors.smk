def background(wildcards):
    return expand(DATASET, dataset=list(plan.background(wildcards.dataset)))


def dev_only(wildcards):
    return list(plan.background(wildcards.dataset).values())


rule parse:
    input:
        corpus=DATASET,
        pipeline=lambda w: SOURCE.format(source=PIPELINES[plan.language(w.dataset)]),
        earlier=lambda w: expand(PARSES, dataset=plan.earlier_parses(w.dataset)),
    output:
        PARSES,
    log:
        log_of("parse/{dataset}"),
    benchmark:
        timing_of("parse/{dataset}")
    priority: 1
    threads: 1
    resources:
        mem_mb=2000,
        runtime=30,
    params:
        code=code("parse"),
    script:
        "../scripts/parse.py"


rule roget_vectors:
    input:
        parses=PARSES,
        lexicon=lambda w: LEXICON.format(language=plan.language(w.dataset)),
    output:
        VECTORS,
    log:
        log_of("roget_vectors/{dataset}.{kind}"),
    benchmark:
        timing_of("roget_vectors/{dataset}.{kind}")
    wildcard_constraints:
        kind="roget|roget_flat",
    threads: 1
    resources:
        mem_mb=1500,
        runtime=5,
    params:
        code=code("roget_vectors"),
    script:
        "../scripts/roget_vectors.py"


rule lsa_vectors:
    input:
        corpus=DATASET,
        background=background,
    output:
        VECTORS.replace("{kind}", "lsa"),
    log:
        log_of("lsa_vectors/{dataset}"),
    benchmark:
        timing_of("lsa_vectors/{dataset}")
    threads: 1
    resources:
        mem_mb=1500,
        runtime=5,
    params:
        dev_only=dev_only,
        dimensions=settings.lsa_dimensions,
        code=code("lsa_vectors"),
    script:
        "../scripts/lsa_vectors.py"


rule concept_vectors:
    input:
        corpus=DATASET,
        background=background,
    output:
        VECTORS.replace("{kind}", "concepts"),
    log:
        log_of("concept_vectors/{dataset}"),
    benchmark:
        timing_of("concept_vectors/{dataset}")
    threads: 1
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        dev_only=dev_only,
        code=code("concept_vectors"),
    script:
        "../scripts/concept_vectors.py"


rule embed:
    input:
        corpus=DATASET,
        model=SOURCE.format(source=MODEL),
    output:
        VECTORS.replace("{kind}", "embeddings"),
    log:
        log_of("embed/{dataset}"),
    benchmark:
        timing_of("embed/{dataset}")
    priority: 1
    threads: 1
    resources:
        mem_mb=1500,
        runtime=60,
    params:
        code=code("embed"),
    script:
        "../scripts/embed.py"
