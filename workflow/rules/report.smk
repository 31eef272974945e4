from topicseg.study.gathering import input_key

BY_DOCUMENT = [f"by_document/{dataset}.json.gz" for dataset in plan.contests]


def scores_for(setup):
    """The scores and details that a report job reads, each under its own name."""
    files = {"published": f"{workflow.basedir}/workflow/published.yaml"}
    for name, datasets in setup.experiments.items():
        files |= {input_key(name, d): SCORES.format(experiment=name, dataset=d) for d in datasets}
    for kind, datasets in setup.details.items():
        files |= {input_key(kind, d): DETAILS.format(kind=kind, dataset=d) for d in datasets}
    return files


def names_of(experiments):
    return [f for name in experiments for kind in RENDERERS for f in sections.files(name, kind)]


def files_of(*experiments):
    return [f"{OUT}/{name}" for name in names_of(experiments)]


def reported(experiment, name):
    """The CSV tables and PNG figures also go into `snakemake --report`."""
    kind, item, suffix = re.split(r"[/.]", name, maxsplit=2)
    if suffix != {"tables": "csv", "figures": "png"}[kind]:
        return f"{OUT}/{name}"
    return report(f"{OUT}/{name}", category=experiment, labels={kind: item})


def of_experiment(recipe, name):
    return lambda: recipe(name)


def update_ledger():
    others = set(sections.names) - set(sections.shown)
    own = [*names_of(sections.shown), "tables/summary.csv", *BY_DOCUMENT]
    ledger.update(Path(OUT), own, names_of(others))


RENDERERS = {"tables": ("write_tables", jobs.tabulate), "figures": ("draw_figures", jobs.draw)}

for name, items in sections.names.items():
    for kind in (kind for kind in RENDERERS if items[kind]):
        step, recipe = RENDERERS[kind]
        RENDER = job("render", of_experiment(recipe, name), f"{name}.{kind}")

        rule:
            name:
                f"{step}_{name}"
            input:
                **scores_for(sections.setup(name)),
                recipe=RENDER.file,
            output:
                [reported(name, file) for file in sections.files(name, kind)],
                section=SECTION.format(experiment=name, kind=kind),
            log:
                log_of(f"{step}/{name}"),
            benchmark:
                timing_of(f"{step}/{name}")
            threads: 1
            resources:
                mem_mb=2000,
                runtime=10,
            params:
                job=RENDER.params,
            script:
                "../scripts/render.py"

    rule:
        name:
            name
        input:
            files_of(name),


SUMMARISE = job("summarise", jobs.summarise)


rule summarise:
    input:
        **scores_for(sections.whole_setup()),
        recipe=SUMMARISE.file,
    output:
        summary=report(f"{OUT}/tables/summary.csv", category="summary"),
        scores=f"{OUT}/tables/scores.csv.gz",
        by_document=[f"{OUT}/{name}" for name in BY_DOCUMENT],
    log:
        log_of("summarise"),
    benchmark:
        timing_of("summarise/all")
    threads: 1
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        job=SUMMARISE.params,
    script:
        "../scripts/summarise.py"


WRITE_PAGE = job("write_page", jobs.write_page)


rule write_page:
    input:
        **{
            input_key(name, kind): SECTION.format(experiment=name, kind=kind)
            for name in sections.shown
            for kind in RENDERERS
            if sections.names[name][kind]
        },
        template=f"{workflow.basedir}/workflow/report/page.html",
        recipe=WRITE_PAGE.file,
    output:
        report=f"{OUT}/report.html",
        appendix=f"{OUT}/appendix.html",
    log:
        log_of("write_page"),
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        job=WRITE_PAGE.params,
    script:
        "../scripts/write_page.py"


rule render:
    """tables/ and figures/: all of the study's, with summary.csv and scores.csv.gz."""
    input:
        files_of(*sections.shown),
        rules.summarise.output,
