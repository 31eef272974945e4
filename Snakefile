# The topicseg study. docs/workflow.md lists the targets.

from snakemake.utils import min_version

min_version("9.27")


configfile: f"{workflow.basedir}/workflow/sources.yaml"
configfile: f"{workflow.basedir}/config.yaml"


report: "workflow/report/workflow.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/sources.smk"
include: "workflow/rules/corpora.smk"
include: "workflow/rules/variants.smk"
include: "workflow/rules/concepts.smk"
include: "workflow/rules/vectors.smk"
include: "workflow/rules/segment.smk"
include: "workflow/rules/evaluate.smk"
include: "workflow/rules/report.smk"
include: "workflow/rules/weights.smk"
include: "workflow/rules/carry_over.smk"


onstart:
    hold_folder()
    update_ledger()
    lift_rate_limit()


onsuccess:
    tell_what_was_left_out()


rule study:
    """report.html, with every table and figure. This is the default."""
    default_target: True
    input:
        rules.render.input,
        f"{OUT}/report.html",


rule reproduce:
    """The two papers alone: their tables and figures, and whether each claim reproduces."""
    input:
        files_of("themes", "corpus_quality", "transeg_settings", "reproduction"),


rule ablations:
    """The three sets of ablations."""
    input:
        files_of("theme_ablations", "corpus_filters", "segmenter_ablations"),


rule targets:
    """This list."""
    localrule: True
    run:
        described = {r.name: r.docstring for r in workflow.rules if r.docstring}
        described |= {
            name: f"Tables and figures. {plan.experiment(name).title}."
            for name in sections.names
        }
        print("\n".join(f"{name:22}{text}" for name, text in described.items()))
