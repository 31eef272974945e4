"""What `topicseg fit` gains from a few examples. `make fitting` rewrites fitting.md."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from inputs import BENCHMARKS, corpus, write_page

import topicseg

SIZES = (3, 10)
MOST_SCORED, FOLD = 40, 4
METHOD = f"""\
Written by `make fitting`. Each cell is Pk / F1 within 2 units / cuts per gold cut, with the count
chosen and no embeddings. Up to {MOST_SCORED} documents outside dev are scored, in folds of
{FOLD}. Each fold's examples are drawn afresh from the corpus's other documents. The scored
sets are small, so a point or two is noise. The shipped weights saw none of these documents.
"""


def folds(data):
    """Pairs of scored documents and examples."""
    rng = np.random.default_rng(0)
    test = [d for d in rng.permutation(data.test) if d.gold.cuts][:MOST_SCORED]
    for start in range(0, len(test), FOLD):
        scored = test[start : start + FOLD]
        yield scored, [d for d in rng.permutation(data.documents) if d not in scored]


def score(document, language, **options):
    found = topicseg.segment(document.units, language=language, **options)
    result = topicseg.evaluate(reference=document.gold.lengths, predicted=found)
    return [100 * result.pk, 100 * result.f1, len(found) - 1, len(document.gold.cuts)]


def scores_of(name, file):
    data, found, given = corpus(name), {size: [] for size in (0, *SIZES)}, []
    for scored, examples in folds(data):
        given += [score(d, data.language, segments=d.gold.count) for d in scored]
        for size in found:
            if size:
                topicseg.fit([d.sections for d in examples[:size]], file, language=data.language)
            found[size] += [score(d, data.language, fitted=file if size else None) for d in scored]
    means = (np.mean(scores, axis=0) for scores in (*found.values(), given))
    return [(pk, f1, cuts / gold) for pk, f1, cuts, gold in means]


if __name__ == "__main__":
    names = (*BENCHMARKS, "wiki50_top", "wikipedia_articles", "talks", "fr_guides", "fr_debates")
    with TemporaryDirectory() as folder:
        rows = {f"`{name}`": scores_of(name, Path(folder, "fitted.json")) for name in names}
    rows["Mean"] = np.mean(list(rows.values()), axis=0)
    table = [[n, *("{:.1f} / {:.1f} / {:.2f}".format(*x) for x in row)] for n, row in rows.items()]
    header = ["Corpus", "As shipped", *(f"{size} examples" for size in SIZES), "Count given"]
    write_page("fitting.md", "Fitting to your own examples", METHOD, header, table)
