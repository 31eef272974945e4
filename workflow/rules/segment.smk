def if_used(wanted, pattern, **names):
    return pattern.format(**names) if wanted else []


def vectors_for(dataset, method):
    kind = dataset and needs.vectors(dataset, method)
    return if_used(kind, VECTORS, dataset=dataset, kind=kind)


def segmenter_inputs(w):
    source = settings.segmenters[w.method].threshold_from
    return {
        "vectors": vectors_for(w.dataset, w.method),
        "threshold_corpus": if_used(source, DATASET, dataset=source),
        "threshold_vectors": vectors_for(source, w.method),
    }


def finder_inputs(w):
    finder = settings.finders[w.method]
    return {
        "counts": COUNTS.format(dataset=w.dataset, terms=finder.terms),
        "spaces": if_used(finder.concepts, SPACES, dataset=w.dataset, space=finder.concepts),
        "vectors": if_used(finder.embeddings, VECTORS, dataset=w.dataset, kind="embeddings"),
        "orders": if_used(finder.ordered, ORDERS, dataset=w.dataset),
    }


FIND_CUTS = job("find_cuts", jobs.find_cuts)


rule find_cuts:
    input:
        unpack(segmenter_inputs),
        corpus=DATASET,
        recipe=FIND_CUTS.file,
    output:
        CUTS,
    log:
        log_of("find_cuts/{dataset}.{method}"),
    benchmark:
        timing_of("find_cuts/{dataset}.{method}")
    threads: 1
    resources:
        mem_mb=2500,
        runtime=20,
    params:
        job=FIND_CUTS.params,
    script:
        "../scripts/find_cuts.py"


FIND_THEMES = job("find_themes", jobs.find_themes)


rule find_themes:
    input:
        unpack(finder_inputs),
        corpus=DATASET,
        recipe=FIND_THEMES.file,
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
        job=FIND_THEMES.params,
    script:
        "../scripts/find_themes.py"


rule segment:
    """predictions/: every method's cuts and themes."""
    input:
        [THEMES.format(dataset=d, method=m) for d, m in plan.pairs("themes")],
        [CUTS.format(dataset=d, method=m) for d, m in plan.pairs("cuts")],
