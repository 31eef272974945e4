"""The controlled experiment: what order, noise and length each do to a method."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from matplotlib.ticker import NullFormatter, ScalarFormatter

from topicseg.arrays import Array
from topicseg.metrics.intervals import of_replicates
from topicseg.report.effects import Effects
from topicseg.report.names import title
from topicseg.report.results import Results, SummaryRow
from topicseg.report.section import Section
from topicseg.report.style import Picture, add_legend, look, panels
from topicseg.report.table import Table, plus_minus, with_bounds

_BASE = {"order": "natural", "quality": "clean", "length": "separate"}


def _table(designs: Mapping[str, Effects], note: str) -> Table:
    rows = [
        [
            title(dataset),
            title(method),
            plus_minus(of_replicates(design.level(method, **_BASE), design.documents)),
            *(
                with_bounds(of_replicates(design.effect(method, c), design.documents))
                for c in design.contrasts
            ),
        ]
        for dataset, design in designs.items()
        for method in design.methods
    ]
    contrasts = [c.replace("_", " ").capitalize() for c in next(iter(designs.values())).contrasts]
    caption = (
        "F1 within 2 sentences on the untouched documents, and each factor's effect on it in "
        "points, averaged over the other factors. Paired 95% bootstrap intervals over documents. "
        f"Joins between documents are not scored. {note}"
    )
    return Table("controlled_effects", caption, ["Corpus", "Method", "F1", *contrasts], rows)


def _draw(axis: Any, x: Sequence[float], levels: Sequence[Array], style: dict[str, Any]) -> None:
    means, lows, highs, _ = zip(*(of_replicates(level, 2) for level in levels), strict=True)
    axis.plot(x, means, **style)
    axis.fill_between(x, lows, highs, color=style["color"], alpha=0.12, linewidth=0)


def _figure(designs: Mapping[str, Effects], factor: str, note: str) -> Picture:
    cases = [(dataset, order) for dataset in designs for order in ("natural", "shuffled")]
    figure, axes = panels(
        [f"{title(d)}, {order} order" for d, order in cases], columns=2, sharey=True
    )
    for axis, (dataset, order) in zip(axes, cases, strict=True):
        design = designs[dataset]
        for method in (method for method in design.methods if method != "no_boundary"):
            if factor == "noise":
                x = [100 * rate for rate in (0, *design.rates)]
                clean = design.level(method, order=order, quality="clean")
                noisy, cleaned = (
                    [
                        clean,
                        *(
                            design.level(method, order=order, quality=q, rate=r)
                            for r in design.rates
                        ),
                    ]
                    for q in ("noisy", "cleaned")
                )
                _draw(axis, x, noisy, look(method))
                axis.plot(
                    x, [c[0] for c in cleaned], "--", color=look(method)["color"], linewidth=0.8
                )
                axis.set_xlabel("Noise rate, %")
            else:
                clean_ones = (c for c in design.stored["conditions"] if not c["rate"])
                words = {c["length"]: c["words"] / 1000 for c in clean_ones if c["order"] == order}
                levels = [
                    design.level(method, order=order, quality="clean", length=n) for n in words
                ]
                _draw(axis, list(words.values()), levels, look(method))
                axis.set(xscale="log", xlabel="Thousands of words in a text")
                axis.set_xticks([float(f"{n:.2g}") for n in words.values()])
                axis.xaxis.set(major_formatter=ScalarFormatter(), minor_formatter=NullFormatter())
    for axis in axes[::2]:
        axis.set_ylabel("F1, %")
    add_legend(figure)
    caption = {
        "noise": "F1 against noise, averaged over lengths. Dashed: the same text after cleaning.",
        "length": "F1 as the same clean documents are joined into ever longer texts.",
    }[factor]
    return Picture(f"controlled_{factor}", f"{caption} Bands are 95% intervals. {note}", figure)


def _summary(designs: Mapping[str, Effects]) -> Iterator[SummaryRow]:
    for dataset, design in designs.items():
        for method in design.methods:
            for metric in ("precision", "recall", "f1"):
                found = {metric: design.level(method, metric, **_BASE)}
                found |= {
                    f"{metric}_effect_{c}": design.effect(method, c, metric)
                    for c in design.contrasts
                }
                for name, replicates in found.items():
                    estimate = of_replicates(replicates, design.documents)
                    yield dataset.removesuffix(".controlled"), method, name, estimate, None


def build(results: Results, experiment: str) -> Section:
    designs = {dataset: Effects(stored) for dataset, stored in results.scores[experiment].items()}
    note = results.stand_ins(*designs)
    introduction = (
        "The same documents are segmented in natural order and with their sections shuffled; "
        "clean, noisy and cleaned; and apart or joined into one text of single or double size. "
        "Thresholds stay as they were set on clean, separate dev documents."
    )
    items: list[Table | Picture] = [
        _table(designs, note),
        *(_figure(designs, factor, note) for factor in ("noise", "length")),
    ]
    return Section("Corpus quality, controlled", introduction, items, [*_summary(designs)])
