"""Training the cue network, with torch."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from topicseg.core.errors import needs_extra
from topicseg.numeric.arrays import Array
from topicseg.segmenters.default.cue import DILATIONS, Lexicon
from topicseg.segmenters.default.features import OPENING_WORDS, Text, gap_features
from topicseg.study.data.corpus import Document

with needs_extra("training"):
    import torch
    from torch import Tensor, nn

# A larger network, or longer training, does worse on genres that are left out.
_HIDDEN, _WORD_DIMENSIONS, _EPOCHS, _BATCH_TEXTS = 32, 6, 2, 8
_RATE, _DECAY = 0.004, 0.05
# The shares of words, and of whole texts, whose vectors are hidden, as in an unknown language.
_LOST_WORDS, _LOST_WORD_FEATURES = 0.5, 0.15


@dataclass(frozen=True)
class Sample:
    features: Tensor
    word_features: Tensor
    opens: Tensor
    weight: float

    @classmethod
    def of(cls, document: Document, lexicon: Lexicon, weight: float) -> "Sample":
        text, opens = Text.of(document.units), torch.zeros(document.gold.size)
        opens[[0, *document.gold.cuts]] = 1
        features = torch.from_numpy(np.hstack(list(gap_features(text).values())))
        return cls(features, torch.from_numpy(lexicon.word_features(text)).half(), opens, weight)


class CueNetwork(nn.Module):
    """The network that `cue.log_odds` runs, and a projection of the lexicon's vectors."""

    def __init__(self, features: int, dimensions: int) -> None:
        super().__init__()
        self.narrow = nn.Linear(dimensions, _WORD_DIMENSIONS, bias=False)
        self.first = nn.Linear(features + (OPENING_WORDS + 1) * _WORD_DIMENSIONS, _HIDDEN)
        self.layers = nn.ModuleList(
            nn.Conv1d(_HIDDEN, _HIDDEN, 3, padding=step, dilation=step) for step in DILATIONS
        )
        self.last = nn.Linear(_HIDDEN, 1)

    def forward(self, sample: Sample) -> Tensor:
        word_features = self.narrow(sample.word_features.float())
        if self.training:
            kept = torch.rand(*word_features.shape[:2], 1) > _LOST_WORDS
            word_features = word_features * kept * (torch.rand(1) > _LOST_WORD_FEATURES)
        hidden = self.first(torch.hstack([sample.features, word_features.flatten(1)])).T
        for layer in self.layers:
            hidden = hidden + layer(hidden).relu()
        return self.last(hidden.T)[:, 0]

    def loss(self, sample: Sample) -> Tensor:
        """Return the cross-entropy. The rate of cuts is given, so only their places are learned."""
        odds = self(sample) + sample.opens.mean().log()
        return sample.weight * nn.functional.binary_cross_entropy_with_logits(
            odds[1:], sample.opens[1:], reduction="sum"
        )

    def exported(self, lexicon: Lexicon) -> tuple[Lexicon, dict[str, Array]]:
        arrays = {name: tensor.numpy() for name, tensor in self.state_dict().items()}
        return Lexicon(lexicon.words, lexicon.vectors @ arrays.pop("narrow.weight").T), arrays


def samples_of(documents: Sequence[Document], lexicon: Lexicon, share: float = 1) -> list[Sample]:
    """Make weighted samples, so that a corpus with four times the cuts counts twice as much."""
    weight = share * sum(document.gold.count for document in documents) ** -0.5
    return [Sample.of(document, lexicon, weight) for document in documents]


def train_network(samples: Sequence[Sample]) -> CueNetwork:
    torch.manual_seed(0)
    rng, starts = random.Random(0), range(0, len(samples), _BATCH_TEXTS)
    network = CueNetwork(samples[0].features.shape[1], samples[0].word_features.shape[2])
    optimiser = torch.optim.AdamW(network.parameters(), _RATE, weight_decay=_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, _RATE, total_steps=_EPOCHS * len(starts), pct_start=0.1
    )
    for _ in range(_EPOCHS):
        shuffled = rng.sample(samples, len(samples))
        for start in starts:
            optimiser.zero_grad()
            for sample in shuffled[start : start + _BATCH_TEXTS]:
                network.loss(sample).backward()
            optimiser.step()
            schedule.step()
    return network.eval()
