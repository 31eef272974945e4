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
    threads: 1
    resources:
        mem_mb=500,
        runtime=30,
    params:
        job=lambda w: {
            "source": settings.sources[w.source].model_dump(exclude={"credit", "licence"})
        },
    script:
        "../scripts/download.py"


rule download:
    """resources/: every download that the study needs, verified."""
    input:
        expand(SOURCE, source=needs.sources),


def mirror_of(names):
    return {
        "sources": {n: source.model_dump() for n, source in settings.sources.items() if n in names},
        "folder": settings.mirror_to,
        "limits": settings.downloads.model_dump(),
    }


rule mirror:
    """mirror/: a copy of the downloads, for a machine with no internet."""
    log:
        log_of("mirror"),
    threads: 1
    resources:
        mem_mb=500,
        runtime=60,
    params:
        job=mirror_of(set(settings.sources) - needs.training_sources),
    script:
        "../scripts/fill_mirror.py"


use rule mirror as mirror_training with:
    log:
        log_of("mirror_training"),
    params:
        job=mirror_of(needs.training_sources),
