def origin_of(wildcards):
    return DATASET.format(dataset=plan.origin(wildcards.dataset))


BUILD_CELL = job("build_cell", jobs.build_cell)


rule build_cell:
    input:
        origin_of,
        recipe=BUILD_CELL.file,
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
        job=BUILD_CELL.params,
    script:
        "../scripts/build_cell.py"


BUILD_CONTROLLED = job("build_controlled", jobs.build_controlled)


rule build_controlled:
    input:
        origin_of,
        recipe=BUILD_CONTROLLED.file,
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
        mem_mb=1000,
        runtime=5,
    params:
        job=BUILD_CONTROLLED.params,
    script:
        "../scripts/build_controlled.py"


BUILD_ORDERS = job("build_orders", jobs.build_orders)


rule build_orders:
    input:
        DATASET,
        recipe=BUILD_ORDERS.file,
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
        job=BUILD_ORDERS.params,
    script:
        "../scripts/build_orders.py"


rule variants:
    """data/: the noisy, shuffled and joined forms of the corpora."""
    input:
        expand(DATASET, dataset=plan.datasets("corpus_quality") + plan.datasets("controlled")),
        expand(ORDERS, dataset=plan.datasets("themes")),
