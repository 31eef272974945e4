"""Each contestant does its imports and its tuning on dev, then returns the work to be timed.

The work returns its accuracy. Ours and a peer of one race get the same input.
"""

import subprocess
import sys
from functools import cache, partial
from itertools import accumulate, product
from pathlib import Path

import numpy as np
from inputs import (
    BENCHMARKS,
    RESULTS,
    corpus,
    cuts_at,
    encoder,
    error,
    long_text,
    mean_error,
    paragraphs,
    vectors,
)

import topicseg
from topicseg.core.methods import load
from topicseg.features.counts import TermCounts
from topicseg.finders.base import Collection
from topicseg.numeric.arrays import unit_rows
from topicseg.segmenters.base import Passage
from topicseg.text.terms import stop_words, terms


def _on_wiki(size, split, settings):
    """Time `split` on one long text, at the setting that is best on a shorter dev text."""
    dev, text = long_text(300, "wiki50", dev=True), long_text(size, "wiki50")
    best = min(settings, key=lambda setting: error(dev, split(dev, **setting)))
    return lambda: f"Pk {error(text, split(text, **best)):.1f}"


def _our_split(method):
    analyse = load("segmenters", method)
    return lambda document, **setting: analyse(Passage(document.units), **setting).split().cuts


def our_c99():
    return _on_wiki(2000, _our_split("c99"), [{"threshold": t} for t in (0.6, 1.2, 2)])


def uts_c99():
    import uts

    def split(document, threshold):
        stems = [" ".join(unit) or "empty" for unit in terms(document.units, "en")]
        return np.flatnonzero(uts.C99(window=6, std_coeff=threshold).segment(stems))

    return _on_wiki(2000, split, [{"threshold": t} for t in (0.6, 1.2, 2)])


def our_texttiling():
    return _on_wiki(1000, _our_split("texttiling"), [{"block": k} for k in (6, 10)])


def nltk_texttiling():
    from nltk.tokenize import TextTilingTokenizer

    def split(document, block):
        tokenizer = TextTilingTokenizer(k=block, stopwords=stop_words("en"))
        tiles = tokenizer.tokenize("\n\n".join(document.units))
        return cuts_at(document, accumulate(map(len, tiles)), "\n\n")

    return _on_wiki(1000, split, [{"block": k} for k in (6, 10)])


def _centred(rows):
    return unit_rows(rows - rows.mean(axis=0)).astype(float)


def _on_vectors(split, settings):
    """Tune one setting on all dev sets, score the benchmarks, then time 10,000 sentences."""
    sets = [(corpus(name), vectors(name)) for name in BENCHMARKS]

    def errors(setting, part):
        return [
            mean_error(part(data), lambda d, rows=rows: split(d, rows(d.units), *setting))
            for data, rows in sets
        ]

    best = min(settings, key=lambda setting: sum(errors(setting, lambda data: data.dev[:25])))
    scores = errors(best, lambda data: data.test)
    text = long_text(10_000, "clinical")
    rows = vectors("clinical")(text.units)
    note = f"mean Pk {np.mean(scores):.1f} ({' / '.join(f'{x:.1f}' for x in scores)})"
    return lambda: (split(text, rows, *best), note)[1]


# A penalty of scale × (units / 100) ** growth.
_PENALTIES = list(product((0.5, 0.7, 0.85, 1, 1.2, 1.5, 2), (0, 0.25, 0.5)))


def our_vectors():
    analyse = load("segmenters", "topicseg")
    return _on_vectors(lambda d, rows: analyse(Passage(d.units, vectors=rows)).split().cuts, [()])


def ruptures_kernel():
    import ruptures

    def split(document, rows, scale, growth):
        penalty = 2 * scale * (len(rows) / 100) ** growth
        return ruptures.KernelCPD("linear", min_size=2).fit(_centred(rows)).predict(pen=penalty)

    return _on_vectors(split, _PENALTIES)


def textsplit_optimal():
    from textsplit.algorithm import split_optimal

    def split(document, rows, scale, growth):
        penalty = 2 * scale * (min(len(rows), 500) / 100) ** (2 * growth)
        return split_optimal(_centred(rows), penalty, seg_limit=200).splits

    return _on_vectors(split, _PENALTIES)


def our_end_to_end():
    encoder()  # loading the model is not part of the race
    documents = corpus("wiki50").test

    def split(document):
        found = topicseg.segment("\n".join(document.units), embeddings=True, language="en")
        return cuts_at(document, (segment.start for segment in found), "\n")

    return lambda: f"Pk {mean_error(documents, split):.1f}"


def chonkie_model(encode, tokenizer="word"):
    """Our encoder, as chonkie wants it."""
    from chonkie.embeddings import BaseEmbeddings

    class SameModel(BaseEmbeddings):
        dimension = 384

        def embed_batch(self, texts):
            return list(encode(tuple(texts)))

        def embed(self, text):
            return self.embed_batch([text])[0]

        def get_tokenizer(self):
            return tokenizer

    return SameModel()


def chonkie_semantic():
    from chonkie import SemanticChunker

    encode, data = encoder(), corpus("wiki50")

    def split(model, threshold, fewest, document):
        chunker = SemanticChunker(model, threshold, 10**6, min_sentences_per_chunk=fewest)
        chunks = chunker.chunk("\n".join(document.units))
        return cuts_at(document, accumulate(len(chunk.text) for chunk in chunks), "\n")

    remembering = chonkie_model(cache(encode))
    settings = product((0.05, 0.1, 0.2, 0.4, 0.8), (1, 3, 6, 10))
    best = min(settings, key=lambda s: mean_error(data.dev, partial(split, remembering, *s)))
    afresh = partial(split, chonkie_model(encode), *best)
    return lambda: f"Pk {mean_error(data.test, afresh):.1f}"


def _on_newsgroups(cluster):
    from topicseg.study.score.themes import dominant_classes

    counts = TermCounts.load(RESULTS / "counts/twenty_newsgroups/topic_stems.npz")
    labels = [document.labels[0] for document in corpus("twenty_newsgroups").documents]
    classes = np.unique(labels, return_inverse=True)[1]
    return lambda: f"precision {np.mean(dominant_classes(classes, cluster(counts)) == classes):.1%}"


def our_themes():
    import sklearn.cluster  # noqa: F401 - so that the import is not timed

    find = load("finders", "topicseg")
    return _on_newsgroups(lambda counts: find(Collection(counts), 20, 0).labels)


def sib_themes():
    from scipy.sparse import csr_matrix
    from sib import SIB

    model = SIB(20, random_state=0, n_init=10, n_jobs=1)
    return _on_newsgroups(lambda counts: model.fit(csr_matrix(counts.matrix, dtype=int)).labels_)


def _cold(program):
    def work():
        subprocess.run([sys.executable, "-c", program], check=True)

    return work


def import_numpy():
    return _cold("import numpy, scipy.sparse")


def a_page():
    text = Path("docs/examples/notes.txt").read_text("utf-8")
    return _cold(f"import topicseg; topicseg.segment({text!r})")


def a_page_in_french():
    """Any language but English needs the model that detects it."""
    text = " ".join(long_text(50, "fr_guides").units)
    return _cold(f"import topicseg; topicseg.segment({text!r})")


def a_few_rows():
    return _cold(
        "import pathlib, topicseg; topicseg.themes(pathlib.Path('docs/examples/tickets.csv'))"
    )


def _whole_library(size):
    names = ("clinical", "physics_manual", "physics_asr", "wiki50")
    text = "\n".join(long_text(size, *names).units)
    topicseg.segment(text[:5000])
    return lambda: f"{len(topicseg.segment(text, unit='line'))} segments"


def sentences_10k():
    return _whole_library(10_000)


def sentences_100k():
    return _whole_library(100_000)


def _on_request(sentences, a_paragraph=1, **options):
    units = long_text(sentences, "clinical", "physics_manual", "physics_asr", "wiki50").units
    starts = range(0, sentences, a_paragraph)
    text = "\n\n".join(" ".join(units[start : start + a_paragraph]) for start in starts)
    topicseg.segment(text[:5000])
    return lambda: f"{len(topicseg.segment(text, **options))} segments"


def sentences_60k():
    return _on_request(60_000)


def in_8_segments():
    return _on_request(60_000, segments=8)


def sentences_30k():
    return _on_request(30_000)


def in_5_levels():
    return _on_request(30_000, levels=5)


def by_sentence():
    return _on_request(30_000, a_paragraph=200)


def by_paragraph():
    return _on_request(30_000, a_paragraph=200, unit="paragraph")


def paragraphs_200k():
    texts = paragraphs(200_000)
    return lambda: f"{len(topicseg.themes(texts, unit='document').themes)} themes"
