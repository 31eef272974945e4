# The topicseg study. docs/workflow.md lists the targets.

from pathlib import Path

from snakemake.utils import min_version

min_version("9.27")

ROOT = Path(workflow.basedir)
TRAINS = False


configfile: f"{ROOT}/workflow/sources.yaml"
configfile: f"{ROOT}/config.yaml"


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/data.smk"
include: "workflow/rules/vectors.smk"
include: "workflow/rules/predict.smk"
include: "workflow/rules/score.smk"
include: "workflow/rules/analysis.smk"
include: "workflow/rules/report.smk"


onstart:
    begin()


rule study:
    """paper.pdf and report.html, with every table and figure. This is the default."""
    default_target: True
    input:
        rules.render.input,
        rules.write_paper.output,


rule reproduce:
    """reproduction.html: the two papers alone, and whether each claim reproduces."""
    input:
        rules.write_reproduction.input.shown,
        rules.write_reproduction.output,


rule ablations:
    """The three sets of ablations."""
    input:
        files_of(outputs.targets.get("ablations", [])),


rule targets:
    """This list."""
    localrule: True
    run:
        described = internals.described_rules(workflow)
        described |= {
            name: f"Tables and figures. {plan.known[name].title.rstrip('.')}."
            for name in plan.known
            if name in outputs.targets
        }
        lines = [f"{name:22}{text}\n" for name, text in described.items()]
        print("".join(lines), end="")  # in one write, so that `| head` breaks no pipe
