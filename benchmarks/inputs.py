"""The study's corpora and vectors, as the benchmarks use them."""

from itertools import cycle, islice
from pathlib import Path
from zipfile import ZipFile

import numpy as np

from topicseg.core.segmentation import Segmentation
from topicseg.features.embeddings import load_encoder
from topicseg.features.tokens import token_reader
from topicseg.metrics.intervals import Statistic, paired_differences
from topicseg.metrics.windows import default_window, pk
from topicseg.study.data.corpus import Corpus, Document
from topicseg.study.vectors.files import load_vectors

RESULTS = Path("results")
BENCHMARKS = ("choi_3_11", "wiki50", "clinical", "physics_manual", "physics_asr")


def corpus(name):
    return Corpus.load(RESULTS / "data" / f"{name}.json.gz")


def vectors(name):
    return load_vectors(RESULTS / "vectors" / name / "embeddings.npz", corpus(name))


def encoder():
    """Return the 8-bit model that users get, which is not the study's."""
    return load_encoder("english")


def token_counter():
    """By the same model's tokenizer, without its two special tokens."""
    with ZipFile("resources/minilm.zip") as model:
        tokens = token_reader(model.read("tokenizer.json"))
    return lambda text: len(tokens(text)) - 2


def write_page(name, title, method, header, rows):
    table = (f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])
    text = "\n".join([f"# {title}\n", method, *table, ""])
    print(text)
    Path(__file__).with_name(name).write_text(text, "utf-8")


def with_stars(by_method):
    """Show each mean with its interval, and a star if it differs from the first method's."""
    values = np.array(list(by_method.values())).T
    gaps = paired_differences(values[:, 1:] - values[:, :1])
    stars = ["", *("\\*" if gap.ci_low > 0 or gap.ci_high < 0 else "" for gap in gaps)]
    means = (Statistic.mean_of(column).estimate() for column in values.T)
    return [f"{m.mean:.1f} ±{m.ci_high - m.mean:.1f}{s}" for m, s in zip(means, stars, strict=True)]


def long_text(size, *names, dev=False):
    """The first `size` sentences of these corpora, end to end."""
    documents = [d for name in names for d in (corpus(name).dev if dev else corpus(name).test)]
    sections, total = [], 0
    for section in cycle(section for document in documents for section in document.sections):
        sections.append(section[: size - total])
        total += len(sections[-1])
        if total == size:
            break
    return Document.of_sections("long", sections)


def paragraphs(size):
    """Runs of four lines from 20 Newsgroups."""
    bodies = (d.units[0].split("\n") for d in corpus("twenty_newsgroups").documents)
    lines = [[line for line in body if line.strip()] for body in bodies]
    runs = (" ".join(body[i : i + 4]) for body in lines for i in range(0, len(body), 3))
    return list(islice(cycle(runs), size))


def error(document, cuts):
    """Pk, in percent."""
    gold = document.gold
    found = Segmentation.at(gold.size, {cut for cut in cuts if 0 < cut < gold.size})
    return 100 * pk(reference=gold, predicted=found, window=default_window(gold))


def mean_error(documents, split):
    return float(np.mean([error(document, split(document)) for document in documents]))


def cuts_at(document, offsets, separator):
    """The nearest unit to each character offset in the joined text."""
    starts = np.cumsum([0, *(len(unit) + len(separator) for unit in document.units)])
    return [int(np.abs(starts - offset).argmin()) for offset in offsets]
