"""The tables and figures that each section of the report writes, and the scores that it reads."""

from dataclasses import dataclass, field

from topicseg.study.plan import Plan


@dataclass(frozen=True)
class SectionPlan:
    module: str
    reads: dict[str, list[str]]  # datasets, by the folder of their scores
    tables: list[str] = field(default_factory=list)
    figures: list[str] = field(default_factory=list)


def table_name(plan: Plan, dataset: str) -> str:
    return plan.entry(dataset).table or f"scores_{dataset}"


def _experiment(plan: Plan, name: str) -> SectionPlan:
    datasets = plan.datasets(name)
    reads, own_tables = {name: datasets}, [table_name(plan, dataset) for dataset in datasets]
    if name == "themes":
        tables, figures = [name, "caillet_table_2", *own_tables], ["caillet_figure_3"]
        if plan.paper_space:
            reads["concepts"] = datasets
            tables += ["caillet_table_1", "caillet_table_3"]
            figures += ["caillet_figure_1", "caillet_figure_2"]
        return SectionPlan(name, reads, tables, figures)
    if name == "corpus_quality":
        return SectionPlan("cells", reads, [name, *own_tables], ["labadie_curves"])
    if name == "benchmarks":
        metrics = ("pk", "windowdiff", "boundary_similarity")
        tables = [f"benchmark_{metric}{given}" for metric in metrics for given in ("", "_k")]
        return SectionPlan(name, reads, tables, ["benchmark_pk"])
    if name == "controlled":
        return SectionPlan(
            name, reads, ["controlled_effects"], ["controlled_noise", "controlled_length"]
        )
    return SectionPlan("ablations", reads, [name], [name])


def section_plans(plan: Plan, experiments: list[str]) -> dict[str, SectionPlan]:
    """In the order of the page."""
    sections = {name: _experiment(plan, name) for name in experiments if plan.datasets(name)}
    main = (sections[name] for name in sections if sections[name].module != "ablations")
    reads = {folder: datasets for section in main for folder, datasets in section.reads.items()}
    noise = ["real_and_synthetic_noise"] if "controlled" in sections else []
    sections = {"claims": SectionPlan("verdicts", reads, ["claims", *noise]), **sections}
    shown = plan.datasets("benchmarks")[:1]
    if shown and {"c99", "transeg"} <= set(plan.methods("benchmarks", shown[0])):
        figures = ["c99_rank_matrix", "transeg_curve"]
        sections["illustrations"] = SectionPlan(
            "illustrations", {"illustrations": shown}, [], figures
        )
    return sections
