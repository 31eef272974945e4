def if_used(wanted, pattern, **names):
    return pattern.format(**names) if wanted else []


def segmenter_inputs(w):
    kind = plan.vectors(w.dataset, w.method)
    return {"vectors": if_used(kind, VECTORS, dataset=w.dataset, kind=kind)}


def finder_inputs(w):
    finder = settings.finders[w.method]
    return {
        "counts": COUNTS.format(dataset=w.dataset, terms=finder.terms),
        "spaces": if_used(finder.concepts, SPACES, dataset=w.dataset, space=finder.concepts),
        "vectors": if_used(finder.embeddings, VECTORS, dataset=w.dataset, kind="embeddings"),
        "orders": if_used(finder.ordered, ORDERS, dataset=w.dataset),
    }


rule find_cuts:
    input:
        unpack(segmenter_inputs),
        corpus=DATASET,
    output:
        CUTS,
    log:
        log_of("find_cuts/{dataset}.{method}"),
    benchmark:
        timing_of("find_cuts/{dataset}.{method}")
    threads: 1
    resources:
        mem_mb=2500,
        runtime=15,
    params:
        segmenter=lambda w: settings.segmenters[w.method].model_dump(exclude={"experiments"}),
        protocol=lambda w: plan.protocol(w.dataset),
        seeds=lambda w: settings.seeds if settings.segmenters[w.method].seeded else 1,
        code=lambda w: code("segment", plan.segmenter_module(w.method)),
    script:
        "../scripts/segment.py"


rule find_themes:
    input:
        unpack(finder_inputs),
        corpus=DATASET,
    output:
        THEMES,
    log:
        log_of("find_themes/{dataset}.{method}"),
    benchmark:
        timing_of("find_themes/{dataset}.{method}")
    threads: 1
    resources:
        mem_mb=2500,
        runtime=15,
    params:
        finder=lambda w: settings.finders[w.method].model_dump(exclude={"experiments"}),
        seeds=lambda w: plan.finder_seeds(w.method),
        code=lambda w: code(
            "find_themes", module_name("finders", settings.finders[w.method].method)
        ),
    script:
        "../scripts/find_themes.py"


rule segment:
    input:
        [THEMES.format(dataset=d, method=m) for d, m in plan.pairs(*THEME_EXPERIMENTS)],
        [CUTS.format(dataset=d, method=m) for d, m in plan.pairs(*LINEAR_EXPERIMENTS)],
