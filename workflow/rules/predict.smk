# Runs each segmenter and theme finder on each dataset, and stores its predictions.
from topicseg.study.predict.user_functions import TRAINING, learns_from
from topicseg.study.runtime.user_code import import_function


def if_used(wanted, pattern, **names):
    return pattern.format(**names) if wanted else []


def vectors_for(dataset, method):
    kind = dataset and dependencies.vectors(dataset, method)
    return if_used(kind, VECTORS, dataset=dataset, kind=kind)


def own_corpora_of(wildcards):
    origins = {plan.origin(d) for d, method in plan.pairs("cuts") if method == wildcards.method}
    return expand(DATASET, dataset=sorted(name for name in origins if plan.texts[name].path))


rule fit_method:
    input:
        own_corpora=own_corpora_of,
        lists=f"{ROOT}/workflow/training.yaml",
        stamp=STAMP,
    output:
        FITTED,
    log:
        log_of("fit_method/{method}"),
    benchmark:
        timing_of("fit_method/{method}")
    resources:
        mem_mb=4000,
        runtime=60,
    params:
        settings=lambda w: settings.segmenters[w.method].model_dump(include={"function", "params"})
        | {"resources": settings.resources},
        code=code_of(
            "predict/fit_method.py", lambda w: [module_of(settings.segmenters[w.method].function)]
        ),
        files=lambda w: files_read("fit_method/{method}", w, True),
    script:
        "../scripts/predict/fit_method.py"


def segmenter_inputs(w):
    entry = settings.segmenters[w.method]
    source = entry.threshold_from
    is_trained = entry.function and learns_from(import_function(entry.function)) == TRAINING
    return {
        "fitted": if_used(is_trained, FITTED, method=w.method),
        "vectors": vectors_for(w.dataset, w.method),
        "threshold_corpus": if_used(source, DATASET, dataset=source),
        "threshold_vectors": vectors_for(source, w.method),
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
    resources:
        mem_mb=2500,
        runtime=20,
    params:
        settings=lambda w: job_params.find_cuts(plan, w.dataset, w.method),
        code=code_of(
            "predict/find_cuts.py",
            lambda w: job_params.method_modules(settings.segmenters[w.method], "segmenters"),
        ),
        files=lambda w: files_read(
            "find_cuts/{dataset}.{method}", w, settings.segmenters[w.method].function
        ),
    script:
        "../scripts/predict/find_cuts.py"


def finder_inputs(w):
    finder = settings.finders[w.method]
    return {
        "counts": COUNTS.format(dataset=w.dataset, terms=finder.terms),
        "spaces": if_used(finder.concepts, SPACES, dataset=w.dataset, space=finder.concepts),
        "vectors": if_used(finder.embeddings, VECTORS, dataset=w.dataset, kind="embeddings"),
        "orders": if_used(finder.ordered, ORDERS, dataset=w.dataset),
    }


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
    resources:
        mem_mb=2500,
        runtime=15,
    params:
        settings=lambda w: job_params.find_themes(settings, w.method),
        code=code_of(
            "predict/find_themes.py",
            lambda w: job_params.method_modules(settings.finders[w.method], "finders"),
        ),
        files=lambda w: files_read(
            "find_themes/{dataset}.{method}", w, settings.finders[w.method].function
        ),
    script:
        "../scripts/predict/find_themes.py"


rule segment:
    """predictions/: every method's cuts and themes."""
    input:
        [THEMES.format(dataset=d, method=m) for d, m in plan.pairs("themes")],
        [CUTS.format(dataset=d, method=m) for d, m in plan.pairs("cuts")],
