"""Does cutting at topics help retrieval? `make retrieval` rewrites retrieval.md."""

from functools import cache
from itertools import accumulate, pairwise

import numpy as np
from chonkie import RecursiveChunker, SemanticChunker
from contestants import chonkie_model
from inputs import corpus, encoder, token_counter, write_page
from langchain_text_splitters import RecursiveCharacterTextSplitter

import topicseg
from topicseg.metrics.intervals import paired_differences


def remembering(encode, known):
    def lookup(units):
        new = [unit for unit in dict.fromkeys(units) if unit not in known]
        known.update(zip(new, encode(new), strict=True))
        return np.array([known[unit] for unit in units])

    return lookup


CHUNK_TOKENS = 256
BUDGETS = (256, 1024)
METHOD = f"""\
Written by `make retrieval`. Each document outside dev is given one sentence a line, without its
headings, and cut into chunks of at most {CHUNK_TOKENS} MiniLM tokens. Each heading is then a query
within its own document. Chunks are taken by their MiniLM cosine until the budget is spent, the last
one in part. The score is the share of the heading's section that was fetched, in percent, as a mean
over documents. In brackets is the difference from topicseg, with a paired 95% interval corrected
for the comparisons in its column. Nothing is tuned; chonkie's semantic chunker has the same model.
topicseg is trained on other documents from both sources.
"""
count_tokens = cache(token_counter())
encode = remembering(encoder(), {})


def ours(text, **options):
    found = topicseg.segment(text, max_size=CHUNK_TOKENS, size_in=count_tokens, **options)
    return [part.start for part in found]


def langchain_recursive(text):
    splitter = RecursiveCharacterTextSplitter(
        chunk_size=CHUNK_TOKENS, chunk_overlap=0, length_function=count_tokens
    )
    starts, end = [], 0
    for chunk in splitter.split_text(text):
        starts.append(text.index(chunk, end))
        end = starts[-1] + len(chunk)
    return starts


def chonkie_recursive(text):
    return [c.start_index for c in RecursiveChunker(count_tokens, CHUNK_TOKENS).chunk(text)]


def chonkie_semantic(text):
    chunker = SemanticChunker(chonkie_model(encode, count_tokens), chunk_size=CHUNK_TOKENS)
    return [0, *accumulate(len(chunk.text) for chunk in chunker.chunk(text)[:-1])]


CHUNKERS = {
    "topicseg": ours,
    "LangChain, recursive": langchain_recursive,
    "chonkie, recursive": chonkie_recursive,
    "chonkie, semantic": chonkie_semantic,
}


def recall(section, ranked_spans, text, budget):
    fetched = 0
    for start, end in ranked_spans:
        tokens = max(count_tokens(text[start:end]), 1)
        stop = start + (end - start) * min(budget / tokens, 1)
        fetched += max(min(stop, section[1]) - max(start, section[0]), 0)
        if (budget := budget - tokens) <= 0:
            break
    return 100 * fetched / (section[1] - section[0])


def scores(document, chunker):
    """The recall at each budget, and the mean tokens in a chunk."""
    text = "".join(f"{unit}\n" for unit in document.units)
    offsets = [0, *accumulate(len(unit) + 1 for unit in document.units)]
    spans = list(pairwise([*chunker(text), len(text)]))
    chunks = encode([text[start:end] for start, end in spans])
    recalls = []
    for heading, (first, stop) in zip(document.tags["headings"], document.gold.spans, strict=True):
        if heading:
            ranked = [spans[i] for i in np.argsort(-chunks @ encode([heading])[0])]
            recalls.append(
                [recall((offsets[first], offsets[stop]), ranked, text, b) for b in BUDGETS]
            )
    return [*np.mean(recalls, axis=0), count_tokens(text) / len(spans)]


def rows(name):
    documents = corpus(name).test
    found = np.array([[scores(d, chunker) for chunker in CHUNKERS.values()] for d in documents])
    means = found.mean(axis=0)
    gaps = [paired_differences(found[:, 1:, b] - found[:, :1, b]) for b in range(len(BUDGETS))]
    for i, chunker in enumerate(CHUNKERS):
        cells = [f"{mean:.1f}" for mean in means[i, :-1]]
        for b, gap in enumerate(column[i - 1] for column in gaps if i):
            cells[b] += f" ({gap.mean:+.1f} ±{gap.ci_high - gap.mean:.1f})"
        yield [f"`{name}`", chunker, f"{means[i, -1]:.0f}", *cells]


if __name__ == "__main__":
    header = ["Corpus", "Chunker", "Tokens a chunk", *(f"Recall in {b:,} tokens" for b in BUDGETS)]
    table = [row for name in ("wikipedia_articles", "talks") for row in rows(name)]
    write_page("retrieval.md", "Retrieval", METHOD, header, table)
