from topicseg.study.outputs import section_plans, table_name

SECTIONS = section_plans(plan, EXPERIMENTS)
PAGE_SECTIONS = list(section_plans(plan, plan.experiments))


def section_files(name):
    """Every file of a section. The CSV and PNG ones also go into `snakemake --report`."""
    section, files = SECTIONS[name], []
    for folder, items, suffixes in (
        ("tables", section.tables, ("csv", "md", "tex")),
        ("figures", section.figures, ("png", "pdf")),
    ):
        for item in items:
            shown, *others = (f"{OUT}/{folder}/{item}.{suffix}" for suffix in suffixes)
            files += [report(shown, category=name, labels={folder: item}), *others]
    return files


def files_of(*names):
    return [path for name in names if name in SECTIONS for path in section_files(name)]


for name, section in SECTIONS.items():

    rule:
        name:
            f"render_{name}"
        input:
            scores=[
                SCORES.format(experiment=folder, dataset=dataset)
                for folder, datasets in section.reads.items()
                for dataset in datasets
            ],
            published=f"{workflow.basedir}/workflow/published.yaml",
        output:
            section_files(name),
            section=SECTION.format(experiment=name),
        log:
            log_of(f"render/{name}"),
        benchmark:
            timing_of(f"render/{name}")
        threads: 1
        resources:
            mem_mb=1000,
            runtime=5,
        params:
            name=name,
            module=f"topicseg.report.{section.module}",
            reads=section.reads,
            datasets={
                dataset: {
                    "table": table_name(plan, dataset),
                    "stands_in_for": plan.stand_in(dataset),
                }
                for datasets in section.reads.values()
                for dataset in datasets
            },
            thesaurus=settings.thesaurus,
            code=code("render", f"topicseg.report.{section.module}"),
        script:
            "../scripts/render.py"

    rule:
        name:
            name
        input:
            section_files(name),
            SECTION.format(experiment=name),


rule summarise:
    input:
        **{name: SECTION.format(experiment=name) for name in plan.experiments},
    output:
        report(f"{OUT}/tables/summary.csv", category="summary"),
    log:
        log_of("summarise"),
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        code=code("summarise"),
    script:
        "../scripts/summarise.py"


rule write_page:
    input:
        sections=expand(SECTION, experiment=PAGE_SECTIONS),
        template=f"{workflow.basedir}/workflow/report/page.html",
    output:
        f"{OUT}/report.html",
    log:
        log_of("write_page"),
    threads: 1
    resources:
        mem_mb=500,
        runtime=5,
    params:
        seeds={
            "Main experiments": settings.seeds,
            "Theme ablations": min(settings.seeds, settings.ablation_seeds),
            "Controlled experiment": settings.controlled.seeds,
        },
        sources={name: settings.sources[name].model_dump() for name in plan.sources},
        code=code("write_page"),
    script:
        "../scripts/write_page.py"


rule render:
    input:
        files_of(*PAGE_SECTIONS),
        f"{OUT}/tables/summary.csv",
