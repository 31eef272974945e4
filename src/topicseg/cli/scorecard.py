"""The table and the JSON that `topicseg evaluate` prints."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from topicseg.arrays import Array
from topicseg.errors import about
from topicseg.io.escaping import one_line
from topicseg.metrics.intervals import Estimate, over_seeds, paired_differences
from topicseg.pipeline.evaluate import Named, compare, paired

_COLUMNS = {
    "pk": "Pk",
    "windowdiff": "WindowDiff",
    "boundary_similarity": "Similarity",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
}


def _line(name: str, cells: Sequence[str]) -> str:
    return f"{one_line(name)[-14:]:14}" + "".join(f"{cell:>12}" for cell in cells)


def _percent(values: Any) -> list[str]:
    return [f"{value:.2%}" for value in values]


def _by_metric(values: Any) -> dict[str, Any]:
    return dict(zip(_COLUMNS, values, strict=True))


@dataclass(frozen=True)
class Scorecard:
    names: list[str]
    windows: list[int]
    tolerance: int
    systems: dict[str, Array]  # documents × metrics
    baselines: dict[str, Array]
    ratios: dict[str, float]  # cuts per gold cut

    @classmethod
    def of(
        cls,
        gold: Sequence[Named],
        answers: Mapping[str, Sequence[Named]],
        window: int | None,
        tolerance: int,
    ) -> "Scorecard":
        names = [document.name or str(number) for number, document in enumerate(gold, 1)]
        systems, ratios = {}, {}
        for system, documents in answers.items():
            splits, found = paired(gold, documents), []
            for name, reference, split in zip(names, gold, splits, strict=True):
                with about(f"document {name}"):
                    found.append(compare(reference.split, split, window, tolerance))
            systems[system] = np.array([[getattr(e, metric) for metric in _COLUMNS] for e in found])
            ratios[system] = sum(len(s.cuts) for s in splits) / max(
                sum(len(d.split.cuts) for d in gold), 1
            )
        baselines = {
            name: np.array([[e.baselines[name][metric] for metric in _COLUMNS] for e in found])
            for name in found[0].baselines
        }
        return cls(names, [e.window for e in found], tolerance, systems, baselines, ratios)

    @property
    def _intervals(self) -> list[Estimate]:
        """Return Student's t intervals over documents, which hold even when there are few."""
        found = map(over_seeds, self.systems["predicted"].T) if len(self.names) > 1 else ()
        return [e._replace(ci_low=max(e.ci_low, 0), ci_high=min(e.ci_high, 1)) for e in found]

    @property
    def _differences(self) -> list[Estimate]:
        if "against" not in self.systems or len(self.names) < 2:
            return []
        return paired_differences(self.systems["predicted"] - self.systems["against"])

    def json(self) -> str:
        def means(rows: Array) -> dict[str, float]:
            return _by_metric(rows.mean(axis=0).tolist())

        own = self.systems["predicted"]
        content = {
            "version": 1,
            "documents": len(own),
            "windows": self.windows,
            "tolerance": self.tolerance,
        }
        content |= means(own) | {
            "cuts_per_gold_cut": self.ratios["predicted"],
            "baselines": {name: means(rows) for name, rows in self.baselines.items()},
            "per_document": [
                {"name": n, **_by_metric(row)}
                for n, row in zip(self.names, own.tolist(), strict=True)
            ],
        }
        if self._intervals:
            content["intervals"] = _by_metric([e.ci_low, e.ci_high] for e in self._intervals)
        if "against" in self.systems:
            content["against"] = means(self.systems["against"])
        if self._differences:
            content["difference"] = _by_metric(e._asdict() for e in self._differences)
        return json.dumps(content) + "\n"

    def table(self, per_document: bool) -> str:
        k = " to ".join(map(str, sorted({min(self.windows), max(self.windows)})))
        lines = [
            f"Documents: {len(self.names)}. Window k = {k}. Cuts match within "
            f"{self.tolerance} units.",
            _line("", list(_COLUMNS.values())),
        ]
        for name, rows in (self.systems | self.baselines).items():
            lines.append(_line(name, _percent(rows.mean(axis=0))))
            if name == "predicted" and self._intervals:
                bounds = [f"{100 * e.ci_low:.1f}–{100 * e.ci_high:.1f}" for e in self._intervals]
                lines.append(_line("  95% interval", bounds))
        if differences := self._differences:
            lines.append(_line("difference", [f"{100 * e.mean:+z.2f}" for e in differences]))
            lines.append(
                _line("  paired, ±", [f"{100 * (e.ci_high - e.mean):.2f}" for e in differences])
            )
            lines.append(
                _line(
                    "  they differ",
                    ["no" if e.ci_low <= 0 <= e.ci_high else "yes" for e in differences],
                )
            )
        if per_document:
            scored = zip(self.names, self.systems["predicted"], strict=True)
            lines += ["", *(_line(name, _percent(row)) for name, row in scored), ""]
        ratios = ", ".join(f"{name} {ratio:.2f}" for name, ratio in self.ratios.items())
        lines.append(f"Cuts per gold cut: {ratios}.")
        lines.append(
            "Lower is better for Pk and WindowDiff. even and random know the number of segments."
        )
        return "\n".join(lines) + "\n"
