# Downloads sources, reads corpora and builds their variants.
from topicseg.study.config.schema import CELL_SHAPE, seeds_of_cells
from topicseg.study.data.read_corpus import reader_module


localrules:
    fetch_source,
    mirror,


rule fetch_source:
    output:
        SOURCE,
    log:
        log_of("fetch_source/{source}"),
    benchmark:
        timing_of("fetch_source/{source}")
    resources:
        mem_mb=500,
        runtime=30,
    params:
        settings=lambda w: {
            "source": settings.sources[w.source].model_dump(exclude={"credit", "licence"})
        },
    script:
        "../scripts/data/fetch_source.py"


rule download:
    """resources/: every download that the study needs, verified."""
    input:
        expand(SOURCE, source=dependencies.sources),


rule mirror:
    """mirror/: a copy of every download, for a machine with no internet."""
    log:
        log_of("mirror"),
    resources:
        mem_mb=500,
        runtime=60,
    params:
        settings=settings.model_dump(include={"sources", "mirror_to", "downloads", "training"}),
    script:
        "../scripts/data/mirror.py"


def source_of(wildcards):
    name = plan.texts[wildcards.dataset].source
    return SOURCE.format(source=name) if name else []


rule read_corpus:
    input:
        source=source_of,
        stamp=STAMP,
    output:
        DATASET,
    log:
        log_of("read_corpus/{dataset}"),
    benchmark:
        timing_of("read_corpus/{dataset}")
    wildcard_constraints:
        dataset=one_of(plan.texts),
    resources:
        mem_mb=1500,
        runtime=10,
    params:
        settings=lambda w: job_params.read_corpus(plan, w.dataset),
        code=code_of("data/read_corpus.py", lambda w: [reader_module(plan.texts[w.dataset].reader)]),
    script:
        "../scripts/data/read_corpus.py"


rule preprocess:
    """data/: every corpus, read and checked."""
    input:
        expand(DATASET, dataset={plan.origin(dataset) for dataset, _ in plan.pairs()}),


def origin_of(wildcards):
    return DATASET.format(dataset=plan.origin(wildcards.dataset))


rule build_cell:
    input:
        origin_of,
    output:
        DATASET,
    log:
        log_of("build_cell/{dataset}"),
    benchmark:
        timing_of("build_cell/{dataset}")
    wildcard_constraints:
        dataset=one_of(settings.cells),
    resources:
        mem_mb=500,
        runtime=5,
    params:
        settings=lambda w: {
            "cell": settings.cells[w.dataset].model_dump(include=CELL_SHAPE),
            "seeds": seeds_of_cells(settings),
        },
        code=code_of("data/build_cell.py"),
    script:
        "../scripts/data/build_cell.py"


rule build_controlled:
    input:
        origin_of,
    output:
        DATASET,
    log:
        log_of("build_controlled/{dataset}"),
    benchmark:
        timing_of("build_controlled/{dataset}")
    wildcard_constraints:
        dataset=one_of(name + CONTROLLED for name in settings.corpora),
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        settings={"design": settings.controlled.model_dump()},
        code=code_of(
            "data/build_controlled.py",
            lambda _: map(module_of, settings.controlled.factors.values()),
        ),
        files=lambda w: files_read("build_controlled/{dataset}", w, settings.controlled.factors),
    script:
        "../scripts/data/build_controlled.py"


rule build_orders:
    input:
        DATASET,
    output:
        ORDERS,
    log:
        log_of("build_orders/{dataset}"),
    benchmark:
        timing_of("build_orders/{dataset}")
    resources:
        mem_mb=500,
        runtime=5,
    params:
        settings=settings.model_dump(include={"run_lengths", "seeds"}),
        code=code_of("data/build_orders.py"),
    script:
        "../scripts/data/build_orders.py"


rule variants:
    """data/: the noisy, shuffled and joined forms of the corpora."""
    input:
        expand(DATASET, dataset={d for d, _ in plan.pairs("cuts") if d not in settings.corpora}),
        expand(ORDERS, dataset=plan.datasets("themes")),


def exported(wildcards):
    return plan.scored[BOARD] if wildcards.dataset == WHOLE_BOARD else [wildcards.dataset]


rule export_units:
    input:
        lambda w: expand(DATASET, dataset=exported(w)),
    output:
        OUT + "/units/{dataset}.jsonl",
    log:
        log_of("export_units/{dataset}"),
    benchmark:
        timing_of("export_units/{dataset}")
    resources:
        mem_mb=500,
        runtime=5,
    params:
        settings=lambda w: {"names": exported(w)},
        code=code_of("data/export_units.py"),
    script:
        "../scripts/data/export_units.py"


rule units:
    """units/: the documents with their ids, for methods that run elsewhere."""
    input:
        expand(rules.export_units.output, dataset=CUT_DATASETS),
        expand(rules.export_units.output, dataset=[WHOLE_BOARD] if BOARD in plan.scored else []),
