"""A page of one corpus's gold cuts against each method's, down to the text around each error."""

from collections.abc import Mapping
from pathlib import Path
from statistics import fmean
from typing import Any

from jinja2 import Environment

from topicseg.metrics.boundaries import matches, precision_recall_f1
from topicseg.study.data.corpus import Corpus, Document
from topicseg.study.predict.predictions import CutList, Predictions, Tuned
from topicseg.study.report.names import VARIANTS, title
from topicseg.study.setup import Variant


def _answer(document: Document, cuts: CutList) -> dict[str, Any]:
    gold = document.gold.cuts
    pairs = matches(gold, cuts)
    return {
        "f1": round(100 * precision_recall_f1(len(pairs), len(cuts), len(gold))[2]),
        "right": sorted(pairs.values()),
        "false": sorted(set(cuts) - set(pairs.values())),
        "missed": [cut for cut in gold if cut not in pairs],
    }


def cuts_page(
    template: Path,
    name: str,
    corpus: Corpus,
    stored: Mapping[str, Predictions],
    variants: Mapping[str, str],
) -> str:
    tuned = {method: Tuned.on(corpus.dev, predictions) for method, predictions in stored.items()}
    shown_as = {
        method: Variant.TUNED_F1 if found.test[0][0].own is None else Variant(variants[method])
        for method, found in stored.items()
    }
    documents = []
    for i, document in enumerate(corpus.test):
        if not document.tags.get("seed"):
            found = (t.cuts(t.predictions.test[i][0], shown_as[m]) for m, t in tuned.items())
            answers = [_answer(document, cuts or []) for cuts in found]
            shown = {"name": document.name, "units": document.units, "gold": document.gold.cuts}
            documents.append({**shown, "answers": answers, "mean": fmean(a["f1"] for a in answers)})
    methods = [title(method) + VARIANTS[shown_as[method]] for method in tuned]
    page = Environment(autoescape=True).from_string(template.read_text("utf-8"))
    return page.render(title=title(name), methods=methods, documents=documents)
