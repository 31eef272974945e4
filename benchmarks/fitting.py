"""What `topicseg fit` gains from a few examples. `make fitting` rewrites fitting.md."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from inputs import BENCHMARKS, corpus, write_page

import topicseg

SIZES = (3, 10, 30)
MOST_SCORED, MOST_FOLDS = 40, 4
METHOD = f"""\
Written by `make fitting`. Each cell is Pk / F1 within 2 units / cuts per gold cut, with the count
chosen and no embeddings. Up to {MOST_SCORED} documents outside dev are scored, in up to
{MOST_FOLDS} folds. A fold's examples are drawn once from the corpus's other documents. The scored
sets are small, so a point or two is noise. The shipped weights have already seen every corpus's dev
documents but Choi's, and Choi's examples share sentences with its scored documents.
"""


def folds(data):
    """Pairs of scored documents and examples, with enough for the largest size that fits."""
    rng = np.random.default_rng(0)
    test = [d for d in rng.permutation(data.test) if d.gold.cuts][:MOST_SCORED]
    size = len(data.documents) - max(s for s in SIZES if s < len(data.documents))
    for start in range(0, len(test), size)[:MOST_FOLDS]:
        scored = test[start : start + size]
        yield scored, [d for d in rng.permutation(data.documents) if d not in scored]


def score(document, language, fitted):
    found = topicseg.segment(document.units, language=language, fitted=fitted)
    result = topicseg.evaluate(reference=document.gold.lengths, predicted=found)
    return [100 * result.pk, 100 * result.f1, len(found) - 1, len(document.gold.cuts)]


def row(name, file):
    data, found = corpus(name), {size: [] for size in (0, *SIZES)}
    for scored, examples in folds(data):
        for size in (size for size in found if size <= len(examples)):
            if size:
                topicseg.fit([d.sections for d in examples[:size]], file, language=data.language)
            found[size] += [score(d, data.language, file if size else None) for d in scored]

    def cell(scores):
        pk, f1, cuts, gold = np.mean(scores, axis=0)
        return f"{pk:.1f} / {f1:.1f} / {cuts / gold:.2f}"

    return [f"`{name}`", str(len(found[0])), *(cell(x) if x else "too few" for x in found.values())]


if __name__ == "__main__":
    names = (*BENCHMARKS, "wikipedia_articles", "talks", "fr_guides", "fr_debates")
    with TemporaryDirectory() as folder:
        table = [row(name, Path(folder, "fitted.json")) for name in names]
    header = ["Corpus", "Scored", "As shipped", *(f"{size} examples" for size in SIZES)]
    write_page("fitting.md", "Fitting to your own examples", METHOD, header, table)
