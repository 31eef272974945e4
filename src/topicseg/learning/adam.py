"""Adam (Kingma and Ba 2015), with a rate that falls to 0."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

_MOMENTUM, _MEMORY, _FLOOR = 0.9, 0.99, 1e-8


@dataclass
class Adam:
    rate: float
    steps: int
    _taken: int = 0
    _means: dict[Any, Any] = field(default_factory=dict)
    _squares: dict[Any, Any] = field(default_factory=dict)

    def step(self, values: dict[Any, Any], gradients: Mapping[Any, Any]) -> None:
        """Moves `values` in place."""
        self._taken += 1
        rate = self.rate * max(0, 1 - self._taken / (self.steps + 1))
        rate *= (1 - _MEMORY**self._taken) ** 0.5 / (1 - _MOMENTUM**self._taken)
        for key, gradient in gradients.items():
            self._means[key] = _MOMENTUM * self._means.get(key, 0) + (1 - _MOMENTUM) * gradient
            self._squares[key] = _MEMORY * self._squares.get(key, 0) + (1 - _MEMORY) * gradient**2
            values[key] = values[key] - rate * self._means[key] / (
                np.sqrt(self._squares[key]) + _FLOOR
            )
