# Writes each target's tables and figures, and the paper.
RENDERERS = {"tables": "write_tables", "figures": "draw_figures"}
PAPER_PARTS = ("paper.md", "references.bib", "paper.css", "paper.typ", "tables.lua")
STYLE = settings.figures.model_dump()


def names_of(*targets, kind=None):
    return [name for item in outputs.items_of(*targets, kind=kind) for name in item.files]


def files_of(*targets):
    return [f"{OUT}/{name}" for name in names_of(*targets)]


def reported(target, name):
    """The CSV tables and PNG figures also go into `snakemake --report`."""
    kind, item, suffix = re.split(r"[/.]", name, maxsplit=2)
    if suffix != {"tables": "csv", "figures": "png"}[kind]:
        return f"{OUT}/{name}"
    return report(f"{OUT}/{name}", category=target, labels={kind: item})


def modules_of(items):
    return lambda _: sorted({item.function.partition(":")[0] for item in items})


# Each target gets a rule for its tables, one for its figures, and one of its own name.
for target in outputs.targets:
    for kind, step in RENDERERS.items():
        if items := outputs.items_of(target, kind=kind):

            rule:
                name:
                    f"{step}_{target}"
                input:
                    **analysed(target),
                    **(scores_read_by(target) if target in settings.experiments else {}),
                output:
                    [reported(target, name) for name in names_of(target, kind=kind)],
                log:
                    log_of(f"{step}/{target}"),
                benchmark:
                    timing_of(f"{step}/{target}")
                resources:
                    mem_mb=1000,
                    runtime=10,
                params:
                    settings={
                        "items": [item._asdict() for item in items],
                        "notice": settings.notice,
                        "style": STYLE if kind == "figures" else None,
                        "scored": (
                            outputs.read_by(target) if target in settings.experiments else {}
                        ),
                    },
                    code=code_of("report/render.py", modules_of(items)),
                    files=files_read(f"{step}/{target}", {}, target in settings.experiments),
                script:
                    "../scripts/report/render.py"

    rule:
        name:
            target
        input:
            files_of(target),


rule render:
    """tables/ and figures/: all of the study's, with the scores, estimates and effects."""
    input:
        files_of(*outputs.targets),
        rules.summarise.output,


MANIFEST = [*names_of(*outputs.targets), *SUMMARIES, *BY_DOCUMENT, "paper.pdf"]


def paper_settings(*targets):
    items = [item._asdict() for item in outputs.items_of(*targets)]
    return {"items": items, "about": job_params.write_paper(plan)}


rule write_paper:
    input:
        **analysed(*WHOLE_STUDY),
        shown=files_of(*outputs.targets),
        parts=[TEMPLATES / part for part in PAPER_PARTS],
    output:
        page=f"{OUT}/report.html",
        pdf=f"{OUT}/paper.pdf",
    log:
        log_of("write_paper"),
    resources:
        mem_mb=1500,
        runtime=5,
    params:
        settings=paper_settings(*outputs.targets) | {"manifest": MANIFEST},
        code=code_of("report/write_paper.py"),
    script:
        "../scripts/report/write_paper.py"


use rule write_paper as write_reproduction with:
    input:
        **analysed(*REPRODUCED),
        shown=files_of(*REPRODUCED),
        parts=[TEMPLATES / part for part in PAPER_PARTS],
    output:
        page=f"{OUT}/reproduction.html",
        pdf=f"{OUT}/reproduction.pdf",
    log:
        log_of("write_reproduction"),
    params:
        settings=paper_settings(*REPRODUCED) | {"manifest": None},
        code=code_of("report/write_paper.py"),


rule redraw:
    """redrawn/: every table and figure, and the paper, from the committed estimates and effects."""
    input:
        estimates=[f"{ROOT}/results/reference/tables/estimates.csv.gz"],
        effects=[f"{ROOT}/results/reference/tables/effects.csv"],
        parts=[TEMPLATES / part for part in PAPER_PARTS],
    output:
        directory(f"{OUT}/redrawn"),
    log:
        log_of("redraw"),
    resources:
        mem_mb=1500,
        runtime=5,
    params:
        settings=paper_settings(*outputs.targets) | {"style": STYLE},
        code=code_of("report/redraw.py", modules_of(outputs.items)),
    script:
        "../scripts/report/redraw.py"


rule inspect_cuts:
    input:
        unpack(
            lambda w: {
                f"by_{m}": CUTS.format(dataset=w.dataset, method=m)
                for m in job_params.inspected_variants(plan, w.dataset)
            }
        ),
        corpus=DATASET,
        template=TEMPLATES / "cuts.html",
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
