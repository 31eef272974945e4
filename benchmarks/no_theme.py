"""Which rows get no theme under saved themes. `make no-theme` rewrites the page."""

import csv
import io
import json
import random
import warnings
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from unittest.mock import patch
from zipfile import ZipFile

import numpy as np
from inputs import corpus, write_page

import topicseg
from topicseg.features.embeddings import embed
from topicseg.pipeline.themes.discovery import NO_THEME, assign
from topicseg.pipeline.themes.request import ThemeRequest

TRIED, SMALL, DRAWS = 200, 100, 5
EARLIER_LEAST_SIMILARITY = 0.25
METHOD = f"""\
Written by `make no-theme`. Themes are found in some rows of some classes, and saved. They are then
given up to {TRIED} rows of each kind below. A collection of under {SMALL} rows is drawn {DRAWS}
times, and the figures are means. The finder never sees the classes.

- Kept: the percentage of new rows from the same classes that get a theme. The target is 95.
- Unrelated: the percentage of rows from other corpora that get none. The target is 90. They are
  drawn in equal parts from the corpora named, and a few may be on a subject of the collection.
- Left out: the percentage of rows from the collection's other classes that get none.
- Own: the percentage of the collection's own rows that get a theme when the themes are found.

Each cell gives the rule / the rule for files of versions 1 to 3, which hold no least fit / the
earlier rule of `--allow-none`, which asked for a quarter of the usual similarity by known terms.
The rule and its constants were chosen on the collections marked dev, with dev rows as the unrelated
ones. They are Banking77's training questions, the newsgroups' dev part and the French guides.
The test rows were scored once before the share lost and the bounds got their final values.
A text is cut to its first 300 words, and a lead to 40.
"""


class Setting(NamedTuple):
    part: str
    name: str
    size: int
    classes: int | None
    embeddings: bool = False


UNRELATED = {
    "banking77": ("tiage", "dialseg711", "wikipedia_paragraphs leads"),
    "twenty_newsgroups": ("seven_sectors", "wikipedia_paragraphs", "banking77"),
    "twenty_newsgroups leads": ("wikipedia_paragraphs leads", "banking77"),
    "seven_sectors": ("twenty_newsgroups", "wikipedia_paragraphs", "tiage"),
    "wikipedia_paragraphs": ("twenty_newsgroups", "seven_sectors", "banking77"),
    "guide_paragraphs": ("fr_all_news",),
    "fr_all_news leads": ("guide_paragraphs",),
}
SETTINGS = [
    *(Setting("dev", "banking77", *x) for x in ((20, 3), (40, 4), (200, 10), (1500, 60))),
    *(Setting("dev", "twenty_newsgroups", *x) for x in ((40, 4), (1200, 10))),
    *(Setting("dev", "guide_paragraphs", *x) for x in ((40, 4), (400, 14))),
    *(
        Setting("test", "banking77", size, classes, embeddings)
        for size, classes in ((20, 3), (40, 4), (200, 10), (2000, 60))
        for embeddings in (False, True)
    ),
    *(
        Setting("test", "wikipedia_paragraphs", size, classes, embeddings)
        for size, classes in ((40, 4), (300, 12))
        for embeddings in (False, True)
    ),
    *(Setting("test", "seven_sectors", *x) for x in ((40, 2), (1000, 4))),
    *(Setting("test", "twenty_newsgroups", *x) for x in ((40, 4), (3000, 10))),
    *(Setting("test", "twenty_newsgroups leads", 1000, 10, x) for x in (False, True)),
    Setting("test", "fr_all_news leads", 600, None),
]


@cache
def rows_of(name, part):
    """Return the rows as pairs of a text and its class. A dialogue gives a row for each turn."""
    if (name, part) == ("banking77", "dev"):
        with ZipFile("resources/banking77.zip") as archive:
            rows = csv.DictReader(io.StringIO(archive.read("train.csv").decode()))
        return [(row["text"], row["category"]) for row in rows]
    source, _, leads = name.partition(" ")
    is_whole = source in ("banking77", "guide_paragraphs")
    documents = getattr(corpus(source), "documents" if is_whole else part)
    if source in ("tiage", "dialseg711"):
        return [(turn, "") for d in documents for turn in d.units if len(turn.split()) > 4]
    cut = ((" ".join(d.units).split()[: 40 if leads else 300], d.labels[0]) for d in documents)
    return [(" ".join(words), label) for words, label in cut if words]


def draw(setting, seed):
    """Return the collection, and the new, the unrelated and the left-out rows."""
    rng, rows = random.Random(seed), rows_of(setting.name, setting.part)
    classes = sorted({label for _, label in rows})
    kept = set(rng.sample(classes, setting.classes or len(classes)))
    rows = rng.sample(rows, len(rows))
    own = [text for text, label in rows if label in kept]
    left_out = [text for text, label in rows if label not in kept][:TRIED]
    others = [rows_of(name, setting.part) for name in UNRELATED[setting.name]]
    unrelated = [text for x in others for text, _ in rng.sample(x, TRIED // len(others))]
    return own[: setting.size], own[setting.size :][:TRIED], unrelated, left_out


@cache
def embedding(text):
    return embed([text], "en", True)[0]


def embed_once(texts, language, embeddings):
    """Stand in for `embed`, since each rule and each draw asks for the same texts again."""
    return np.array(list(map(embedding, texts))) if embeddings else None


def by_each_rule(texts, file):
    """Return whether each text gets a theme: a row for each text, and a column for each rule."""

    def matches(**options):
        request = ThemeRequest(**options)
        return assign(texts, np.arange(len(texts)), [], request.language, request)[1].themes

    older, stored = file.with_name("older.json"), json.loads(file.read_text("utf-8"))
    del stored["content"]["least_fit"]
    older.write_text(json.dumps(stored | {"version": 3}))
    earlier = matches(saved=file, allow_none=False).similarity >= EARLIER_LEAST_SIMILARITY
    return np.column_stack([*(matches(saved=x).labels != NO_THEME for x in (file, older)), earlier])


def scores(setting, seed, file):
    own, new, unrelated, left_out = draw(setting, seed)
    found = topicseg.themes(own, unit="document", embeddings=setting.embeddings)
    found.save(file)
    themed = by_each_rule([*new, *unrelated, *left_out], file)
    kept, *others = np.split(themed, np.cumsum([len(new), len(unrelated)]))
    refused = [1 - x.mean(axis=0) if len(x) else np.full(3, np.nan) for x in others]
    return [*kept.mean(axis=0), *np.ravel(refused), sum(t.size for t in found.themes) / len(own)]


def table_row(setting, file):
    seeds = range(DRAWS if setting.size < SMALL else 1)
    means = 100 * np.mean([scores(setting, seed, file) for seed in seeds], axis=0)
    shown = ["–" if np.isnan(x) else f"{x:.1f}" for x in means]
    name = f"`{setting.name}`".replace(" leads`", "`, leads")
    size = f"{setting.size:,}" + (f" of {setting.classes} classes" if setting.classes else "")
    cells = [" / ".join(shown[i : i + 3]) for i in range(0, len(shown), 3)]
    return [setting.part, name, size, "yes" if setting.embeddings else "no", *cells]


if __name__ == "__main__":
    warnings.filterwarnings("ignore", "Words that only one document holds")
    remembered = patch("topicseg.pipeline.themes.discovery.embed", embed_once)
    with remembered, TemporaryDirectory() as folder:
        table = [table_row(setting, Path(folder, "a.json")) for setting in SETTINGS]
    sources = "".join(f"- {name}: {', '.join(others)}\n" for name, others in UNRELATED.items())
    method = f"{METHOD}\nThe unrelated rows of each collection come from:\n\n{sources}"
    header = ["Part", "Collection", "Rows", "Embeddings", "Kept", "Unrelated", "Left out", "Own"]
    write_page("no_theme.md", "Rows that get no theme", method, header, table)
