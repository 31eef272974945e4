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


rule mirror:
    """mirror/: a copy of every download, for a machine with no internet."""
    log:
        log_of("mirror"),
    threads: 1
    resources:
        mem_mb=500,
        runtime=60,
    params:
        job={
            "sources": {name: source.model_dump() for name, source in settings.sources.items()},
            "folder": settings.mirror_to,
            "limits": settings.downloads.model_dump(),
        },
    script:
        "../scripts/fill_mirror.py"
