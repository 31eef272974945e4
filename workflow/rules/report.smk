# Writes each experiment's tables and figures, the summary and the web pages.
from topicseg.study.config.sections import Sections
from topicseg.study.report.load_results import input_key
from topicseg.study.runtime import manifest

sections = Sections(plan)
BY_DOCUMENT = [f"by_document/{dataset}.json.gz" for dataset in plan.rankings]
RENDERERS = {"tables": "write_tables", "figures": "draw_figures"}


def scores_for(setup):
    """The scores and details that a report job reads, each under its own name."""
    files = {"published": f"{workflow.basedir}/workflow/published.yaml", "stamp": STAMP}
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


def experiment_modules(setup):
    return lambda _: setup.modules.values()


def update_manifest():
    others = set(sections.names) - set(sections.shown)
    own = [*names_of(sections.shown), "tables/summary.csv", *BY_DOCUMENT]
    manifest.update(Path(OUT), own, names_of(others))


# Each experiment gets a rule for its tables, one for its figures, and a target of its own name.
for name, items in sections.names.items():
    for kind in (kind for kind in RENDERERS if items[kind]):
        step, setup = RENDERERS[kind], sections.setup(name)

        rule:
            name:
                f"{step}_{name}"
            input:
                **scores_for(setup),
            output:
                [reported(name, file) for file in sections.files(name, kind)],
                section=SECTION.format(experiment=name, kind=kind),
            log:
                log_of(f"{step}/{name}"),
            benchmark:
                timing_of(f"{step}/{name}")
            resources:
                mem_mb=2000,
                runtime=10,
            params:
                settings={
                    "setup": setup.model_dump(mode="json"),
                    "style": settings.figures.model_dump() if kind == "figures" else None,
                },
                code=code_of("report/render.py", experiment_modules(setup)),
            script:
                "../scripts/report/render.py"

    rule:
        name:
            name
        input:
            files_of(name),


rule summarise:
    input:
        **scores_for(sections.whole_setup()),
    output:
        summary=report(f"{OUT}/tables/summary.csv", category="summary"),
        scores=f"{OUT}/tables/scores.csv.gz",
        by_document=[f"{OUT}/{name}" for name in BY_DOCUMENT],
    log:
        log_of("summarise"),
    benchmark:
        timing_of("summarise/all")
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        settings={
            "setup": sections.whole_setup().model_dump(mode="json"),
            "rankings": plan.rankings,
        },
        code=code_of("report/summarise.py", experiment_modules(sections.whole_setup())),
    script:
        "../scripts/report/summarise.py"


rule write_page:
    input:
        **{
            input_key(name, kind): SECTION.format(experiment=name, kind=kind)
            for name in sections.shown
            for kind in RENDERERS
            if sections.names[name][kind]
        },
        template=f"{workflow.basedir}/workflow/report/page.html",
    output:
        report=f"{OUT}/report.html",
        appendix=f"{OUT}/appendix.html",
    log:
        log_of("write_page"),
    resources:
        mem_mb=500,
        runtime=5,
    params:
        settings=job_params.write_page(sections),
        code=code_of("report/write_page.py"),
    script:
        "../scripts/report/write_page.py"


rule render:
    """tables/ and figures/: all of the study's, with summary.csv and scores.csv.gz."""
    input:
        files_of(*sections.shown),
        rules.summarise.output,


rule inspect_cuts:
    input:
        unpack(
            lambda w: {
                f"by_{m}": CUTS.format(dataset=w.dataset, method=m)
                for m in job_params.inspected_variants(plan, w.dataset)
            }
        ),
        corpus=DATASET,
        template=f"{workflow.basedir}/workflow/report/cuts.html",
    output:
        OUT + "/pages/{dataset}.html",
    log:
        log_of("inspect_cuts/{dataset}"),
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        settings=lambda w: {"variants": job_params.inspected_variants(plan, w.dataset)},
        code=code_of("report/inspect_cuts.py"),
    script:
        "../scripts/report/inspect_cuts.py"


rule pages:
    """pages/: gold cuts against each method's, for each corpus. They hold corpus text."""
    input:
        expand(rules.inspect_cuts.output, dataset=CUT_DATASETS),
