"""How many segments a text has.

Where its breaks are clear, as between unrelated texts, or where it has no order at all, the
unguided posterior decides. Elsewhere the count is what an author would give such a text.
"""

from dataclasses import dataclass

import numpy as np

from topicseg.segmenters.default.evidence import Evidence
from topicseg.segmenters.default.posterior import Posterior, weighed
from topicseg.segmenters.default.weights import Counting

_USUAL_WORDS, _USUAL_SEGMENT = 3000, 400
_LONGEST_DOCUMENT = 20_000  # words; past this, segments grow in number and not in length
_SENTENCE, _ONE_PARAGRAPH = 25, 300  # words
_SPEECH = 0.04  # the share of words such as "I" and "you" that marks a text as wholly spoken


@dataclass(frozen=True)
class Outlook:
    """What the count is predicted from. Each feature is near 0 for a usual text."""

    words: float
    unguided_count: float
    features: dict[str, float]

    @classmethod
    def of(cls, evidence: Evidence, unguided: Posterior) -> "Outlook":
        words, cuts = evidence.words, unguided.opens[1:]

        def log_length(count: float) -> float:
            return float(np.log(words / count / _USUAL_SEGMENT).clip(-2, 2))

        speech = min(evidence.profile.speaking / _SPEECH, 1)
        features = evidence.traits | {
            "words": float(np.log(min(words, _LONGEST_DOCUMENT) / _USUAL_WORDS)),
            "speech": speech,
            "brevity": max(0, float(np.log(_ONE_PARAGRAPH / words))),
            "no_order": evidence.traits["disorder"] ** 2,
            "has_a_break": min(unguided.count - 1, 1),
            "unguided_length": log_length(unguided.count),
            "sharpness": float((cuts @ cuts + 0.1) / (cuts.sum() + 0.1)) - 0.5,
        }
        turns = speech * float(np.log(words / len(unguided.opens) / _SENTENCE).clip(0, 1))
        is_english = len(evidence.profile.register)
        features |= {"english": 1} if is_english else {"other": 1, "long_turns": turns}
        features |= {f"register{i}": float(x) for i, x in enumerate(evidence.profile.register)}
        return cls(words, unguided.count, features)

    @property
    def log_usual_count(self) -> float:
        return float(np.log(self.words / _USUAL_SEGMENT))

    def log_count(self, counting: Counting) -> float:
        as_authored = max(self.log_usual_count - weighed(counting.length, self.features), 0)
        odds = np.array(
            [weighed(w, self.features) for w in (counting.unrelated, counting.undivided)]
        )
        is_usual = np.prod((1 - np.tanh(odds / 2)) / 2)
        return float(is_usual * as_authored + (1 - is_usual) * np.log(self.unguided_count))
