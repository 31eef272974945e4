PARSE = job("parse")


rule parse:
    input:
        corpus=DATASET,
        pipeline=lambda w: SOURCE.format(source=PIPELINES[plan.language(w.dataset)]),
        donated=lambda w: expand(PARSES, dataset=needs.donors(w.dataset, *PARSED)),
        recipe=PARSE.file,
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
        job=PARSE.params,
    script:
        "../scripts/parse.py"


ROGET_VECTORS = job("roget_vectors")


rule roget_vectors:
    input:
        parses=PARSES,
        lexicon=lambda w: LEXICON.format(language=plan.language(w.dataset)),
        recipe=ROGET_VECTORS.file,
    output:
        VECTORS,
    log:
        log_of("roget_vectors/{dataset}.{kind}"),
    benchmark:
        timing_of("roget_vectors/{dataset}.{kind}")
    wildcard_constraints:
        kind=one_of(PARSED),
    threads: 1
    resources:
        mem_mb=1500,
        runtime=5,
    params:
        job=ROGET_VECTORS.params,
    script:
        "../scripts/roget_vectors.py"


FIT_SPACE = job("fit_space", jobs.fit_space)


rule fit_space:
    input:
        lenders=lambda w: expand(DATASET, dataset=[part.corpus for part in lenders(w.background)]),
        held_out=lambda w: expand(DATASET, dataset=needs.held_out(w.background)),
        recipe=FIT_SPACE.file,
    output:
        BACKGROUND,
    log:
        log_of("fit_space/{background}.{kind}"),
    benchmark:
        timing_of("fit_space/{background}.{kind}")
    threads: 1
    resources:
        mem_mb=1500,
        runtime=10,
    params:
        job=FIT_SPACE.params,
    script:
        "../scripts/fit_space.py"


PROJECT = job("project")


rule project:
    input:
        corpus=DATASET,
        space=lambda w: BACKGROUND.format(background=needs.background(w.dataset), kind=w.kind),
        recipe=PROJECT.file,
    output:
        VECTORS,
    log:
        log_of("project/{dataset}.{kind}"),
    benchmark:
        timing_of("project/{dataset}.{kind}")
    wildcard_constraints:
        kind="lsa|concepts|topics",
    threads: 1
    resources:
        mem_mb=1500,
        runtime=5,
    params:
        job=PROJECT.params,
    script:
        "../scripts/project.py"


def donated_embeddings(wildcards):
    donors = needs.donors(wildcards.dataset, "embeddings")
    return {
        "donors": expand(DATASET, dataset=donors),
        "donated": expand(VECTORS, dataset=donors, kind="embeddings"),
    }


EMBED = job("embed")


rule embed:
    input:
        unpack(donated_embeddings),
        corpus=DATASET,
        model=SOURCE.format(source=MODEL),
        recipe=EMBED.file,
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
        runtime=90,
    params:
        job=EMBED.params,
    script:
        "../scripts/embed.py"
