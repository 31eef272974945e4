"""Effects in the controlled experiment, with paired bootstrap intervals over documents."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from topicseg.arrays import Array
from topicseg.metrics.intervals import resampled_means
from topicseg.variants.controlled import CROSSED_LENGTHS

Levels = Mapping[str, Any]


@dataclass(frozen=True)
class Effects:
    """Scores come as replicates, drawn alike for all, so any difference between them is paired."""

    stored: Mapping[str, Any]

    @property
    def methods(self) -> list[str]:
        return list(self.stored["tallies"])

    @property
    def documents(self) -> int:
        return len(self.stored["tallies"][self.methods[0]])

    @property
    def rates(self) -> list[float]:
        return sorted({condition["rate"] for condition in self.stored["conditions"]} - {0})

    @property
    def contrasts(self) -> dict[str, tuple[Levels, Levels]]:
        """Each effect, as the level after and the level before."""
        clean = {"quality": "clean"}
        return {
            "shuffling": ({"order": "shuffled"}, {"order": "natural"}),
            **{f"noise_{r}": ({"quality": "noisy", "rate": r}, clean) for r in self.rates},
            "cleaning": ({"quality": "cleaned"}, {"quality": "noisy"}),
            "joining": ({"length": "single"}, {"length": "separate"}),
            "doubling": ({"length": "double"}, {"length": "single"}),
        }

    @cached_property
    def _scores(self) -> dict[tuple[str, str], Array]:
        scores: dict[tuple[str, str], Array] = {}
        for method, tally in self.stored["tallies"].items():
            hits, predicted, gold = np.moveaxis(resampled_means(np.array(tally)), -1, 0)
            totals = {"precision": predicted, "recall": gold, "f1": (predicted + gold) / 2}
            scores |= {(method, k): 100 * hits / np.maximum(v, 1e-9) for k, v in totals.items()}
        return scores

    def level(self, method: str, metric: str = "f1", **levels: Any) -> Array:
        """The mean score over the crossed conditions that have these levels."""
        chosen = [
            all(condition[factor] == levels[factor] for factor in levels)
            and ("length" in levels or condition["length"] in CROSSED_LENGTHS)
            for condition in self.stored["conditions"]
        ]
        return self._scores[method, metric][:, chosen].mean(axis=1)

    def effect(self, method: str, contrast: str, metric: str = "f1", **fixed: Any) -> Array:
        after, before = ({**levels, **fixed} for levels in self.contrasts[contrast])
        return self.level(method, metric, **after) - self.level(method, metric, **before)
