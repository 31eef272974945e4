"""Whether names and saved files are true to the themes. `make theme-names` rewrites the page."""

import json
import random
from collections import Counter
from itertools import compress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from inputs import corpus, write_page

import topicseg
from topicseg.study.score.themes import dominant_classes
from topicseg.text.terms import topic_terms

MOST_ROWS, LEAD_WORDS = 3000, 40
METHOD = f"""\
Written by `make theme-names`, with the default options, on at most {MOST_ROWS:,} rows of each
collection. A lead is an item's first {LEAD_WORDS} words. Pairs are for themes / subthemes.
Rows with no theme count only under Same and Lone.

- Covered: the percentage of rows that hold every term of a phrase in their own theme's name.
- Elsewhere: the same for the other themes' names, on average. It is low if names tell themes apart.
- Precision: the percentage of rows in their theme's commonest class, where there are classes.
- Same: the percentage of rows to which `--saved` gives the theme that they had.
- Lone: the terms of the saved vocabulary, keywords and titles that only one row holds.
"""


def rows_of(name, size=MOST_ROWS, words=None, classes=None):
    data = corpus(name)
    rows = [(" ".join(" ".join(d.units).split()[:words]), d.labels[0]) for d in data.documents]
    kept = sorted({label for _, label in rows})[:classes]
    rows = [row for row in rows if row[0] and row[1] in kept]
    texts, labels = zip(*random.Random(0).sample(rows, min(size, len(rows))), strict=True)
    return list(texts), labels if len(kept) < len(rows) else None, data.language


def press():
    """Brown's press reportage, two sentences a row."""
    items = [d.units for d in corpus("brown").documents if d.name.startswith("brown/ca")]
    return [" ".join(x[i : i + 2]) for x in items for i in range(0, len(x), 2)], None, "en"


def level_scores(themes, labels, again, held, gold, language):
    same, themed = np.mean(labels == again), [label is not None for label in labels]
    labels, held = labels[themed].astype(int), list(compress(held, themed))
    gold = gold and list(compress(gold, themed))
    phrases = [[set(x) for x in topic_terms(t.title.split(", "), language) if x] for t in themes]
    holds = np.array([[any(x <= terms for x in name) for name in phrases] for terms in held])
    is_own = labels[:, None] == [theme.id for theme in themes]
    classes = gold and np.unique(gold, return_inverse=True)[1]
    return [
        f"{len(themes)}",
        f"{np.mean([len(name) for name in phrases]):.1f}",
        f"{100 * holds[is_own].mean():.0f}",
        f"{100 * holds[~is_own].mean():.0f}",
        f"{100 * np.mean(dominant_classes(classes, labels) == classes):.1f}" if gold else "–",
        f"{100 * same:.1f}",
    ]


def scores(texts, gold, language, file):
    found = topicseg.themes(texts, language=language, unit="document")
    found.save(file)
    again = topicseg.themes(texts, saved=file, unit="document")
    held = [set(terms) for terms in topic_terms(texts, language)]
    parts = [part for theme in found.themes for part in theme.subthemes]
    levels = []
    for level, themes in (("theme", found.themes), ("subtheme", parts)):
        labels = (np.array([getattr(d[0], level) for d in x.documents]) for x in (found, again))
        levels.append(level_scores(themes, *labels, held, gold, language))
    names = [" ".join([t.title, *t.keywords]) for t in (*found.themes, *parts)]
    kept = set(json.loads(file.read_text("utf-8"))["content"]["vocabulary"])
    holders = Counter(term for terms in held for term in terms)
    lone = sum(holders[term] == 1 for term in kept.union(*topic_terms(names, language)))
    largest = "; ".join(theme.title for theme in found.themes[:3])
    return [*map(" / ".join, zip(*levels, strict=True)), str(lone), largest]


if __name__ == "__main__":
    collections = {
        "`brown`, press": press(),
        "`fr_all_news`, leads": rows_of("fr_all_news", words=LEAD_WORDS),
        "`twenty_newsgroups`": rows_of("twenty_newsgroups"),
        "`twenty_newsgroups`, leads": rows_of("twenty_newsgroups", words=LEAD_WORDS),
        "`seven_sectors`": rows_of("seven_sectors"),
        "`wikipedia_paragraphs`": rows_of("wikipedia_paragraphs"),
        "`guide_paragraphs`": rows_of("guide_paragraphs"),
        "`banking77`": rows_of("banking77"),
        "`banking77`, 40 rows of 4 classes": rows_of("banking77", 40, classes=4),
    }
    with TemporaryDirectory() as folder:
        table = [[n, *scores(*rows, Path(folder, "a.json"))] for n, rows in collections.items()]
    header = ["Collection", "Number", "Phrases a name", "Covered", "Elsewhere", "Precision"]
    header += ["Same", "Lone", "The three largest themes"]
    write_page("theme_names.md", "The names of themes, and saved themes", METHOD, header, table)
