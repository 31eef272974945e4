rule build_cell:
    input:
        lambda w: DATASET.format(dataset=plan.origin(w.dataset)),
    output:
        DATASET,
    log:
        log_of("build_cell/{dataset}"),
    benchmark:
        timing_of("build_cell/{dataset}")
    wildcard_constraints:
        dataset=one_of(settings.cells),
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        cell=lambda w: settings.cells[w.dataset].model_dump(
            include={"words", "documents", "skip", "joined", "noise"}
        ),
        seeds=settings.seeds,
        code=code("build_cell"),
    script:
        "../scripts/build_cell.py"


rule build_controlled:
    input:
        lambda w: DATASET.format(dataset=plan.origin(w.dataset)),
    output:
        DATASET,
    log:
        log_of("build_controlled/{dataset}"),
    benchmark:
        timing_of("build_controlled/{dataset}")
    wildcard_constraints:
        dataset=one_of(name + CONTROLLED for name in settings.corpora),
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        **settings.controlled.model_dump(),
        code=code("build_controlled"),
    script:
        "../scripts/build_controlled.py"


rule build_orders:
    input:
        DATASET,
    output:
        ORDERS,
    log:
        log_of("build_orders/{dataset}"),
    benchmark:
        timing_of("build_orders/{dataset}")
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        run_lengths=settings.run_lengths,
        seeds=settings.seeds,
        code=code("build_orders"),
    script:
        "../scripts/build_orders.py"


rule variants:
    input:
        expand(DATASET, dataset=plan.datasets("corpus_quality") + plan.datasets("controlled")),
        expand(ORDERS, dataset=plan.datasets("themes")),
