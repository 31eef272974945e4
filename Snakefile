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


onstart:
    hold_folder()


rule study:
    default_target: True
    input:
        rules.render.input,
        f"{OUT}/report.html",


rule reproduce:
    input:
        files_of("themes", "corpus_quality"),


rule ablations:
    input:
        files_of("theme_ablations", "corpus_filters", "segmenter_ablations"),
