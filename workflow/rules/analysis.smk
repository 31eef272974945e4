# Turns each experiment's scores into estimates and effects, and joins those of the whole study.
from topicseg.study.config.experiments import REPRODUCE

REPRODUCED = [target for target in REPRODUCE if target in outputs.targets]
# The effects of `reproduction` are among those of `claims`.
WHOLE_STUDY = [target for target in outputs.targets if target != "reproduction"]
SUMMARIES = ["tables/summary.csv", "tables/estimates.csv.gz", "tables/effects.csv"]
BY_DOCUMENT = [f"by_document/{dataset}.json.gz" for dataset in plan.rankings]


def scores_read_by(*targets):
    return {
        f"{name}/{dataset}": SCORES.format(experiment=name, dataset=dataset)
        for name, datasets in outputs.read_by(*targets).items()
        for dataset in datasets
    }


def analysed(*targets):
    names = outputs.analysed_for(*targets)
    return {
        "estimates": expand(ESTIMATES, experiment=names),
        "effects": expand(EFFECTS, experiment=names),
    }


rule analyse:
    input:
        unpack(lambda w: scores_read_by(w.experiment)),
        published=f"{ROOT}/workflow/published.yaml",
        stamp=STAMP,
    output:
        estimates=ESTIMATES,
        effects=EFFECTS,
    log:
        log_of("analyse/{experiment}"),
    benchmark:
        timing_of("analyse/{experiment}")
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        settings=lambda w: {"setup": outputs.setup(w.experiment).model_dump(mode="json")},
        code=code_of("analysis/analyse.py"),
    script:
        "../scripts/analysis/analyse.py"


rule summarise:
    input:
        **scores_read_by(*WHOLE_STUDY),
        **analysed(*WHOLE_STUDY),
    output:
        summary=report(f"{OUT}/tables/summary.csv", category="summary"),
        scores=f"{OUT}/tables/scores.csv.gz",
        estimates=f"{OUT}/tables/estimates.csv.gz",
        effects=f"{OUT}/tables/effects.csv",
        by_document=[f"{OUT}/{name}" for name in BY_DOCUMENT],
    log:
        log_of("summarise"),
    benchmark:
        timing_of("summarise/all")
    resources:
        mem_mb=2000,
        runtime=10,
    params:
        settings={"datasets": outputs.read_by(*WHOLE_STUDY), "rankings": plan.rankings},
        code=code_of("analysis/summarise.py"),
    script:
        "../scripts/analysis/summarise.py"
