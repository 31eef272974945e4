# Trains the weights that ship.
from dataclasses import asdict

from topicseg.training.config import NONE, held_out, training_of, training_run

LEXICON_VECTORS = OUT + "/weights/lexicon.npz"
SAMPLE_VECTORS = OUT + "/weights/embeddings.npz"
WORD_VECTORS = OUT + "/weights/word_vectors.npz"
WEIGHTS = OUT + "/weights/weights.{without}.npz"


def corpus_inputs(names):
    return {
        "corpora": expand(DATASET, dataset=names),
        "held_out": expand(DATASET, dataset=held_out(settings, names)),
    }


rule learn_lexicon:
    input:
        corpora=lambda _: expand(DATASET, dataset=training_of(settings).cue),
    output:
        LEXICON_VECTORS,
    log:
        log_of("learn_lexicon"),
    resources:
        mem_mb=4000,
        runtime=20,
    params:
        code=code_of("train/learn_lexicon.py"),
    script:
        "../scripts/train/learn_lexicon.py"


rule learn_word_vectors:
    input:
        unpack(lambda _: corpus_inputs(training_of(settings).word_vectors)),
    output:
        vectors=WORD_VECTORS,
        stems=OUT + "/weights/english_stems.txt",
    log:
        log_of("learn_word_vectors"),
    resources:
        mem_mb=4000,
        runtime=20,
    params:
        code=code_of("train/learn_word_vectors.py"),
    script:
        "../scripts/train/learn_word_vectors.py"


rule embed_samples:
    input:
        unpack(lambda _: corpus_inputs(training_of(settings).settings)),
    output:
        SAMPLE_VECTORS,
    log:
        log_of("embed_samples"),
    resources:
        mem_mb=2000,
        runtime=20,
    params:
        code=code_of("train/embed_samples.py"),
    script:
        "../scripts/train/embed_samples.py"


rule train:
    input:
        unpack(lambda w: corpus_inputs(training_run(settings, w.without).corpora)),
        lexicon=LEXICON_VECTORS,
        vectors=SAMPLE_VECTORS,
    output:
        WEIGHTS,
    log:
        log_of("train/{without}"),
    resources:
        mem_mb=4000,
        runtime=30,
    params:
        settings=lambda w: {"training": asdict(training_run(settings, w.without))},
        code=code_of("train/train.py"),
    script:
        "../scripts/train/train.py"


rule weights:
    """weights/: the default segmenter's weights and the theme finder's word vectors, afresh."""
    input:
        WEIGHTS.format(without=NONE),
        WORD_VECTORS,


rule title_ranker:
    """weights/: the ranker of titles and its tagger of English nouns, afresh."""
    input:
        unpack(lambda _: corpus_inputs(training_of(settings).titles)),
        pipeline=SOURCE.format(source=PIPELINES["en"]),
    output:
        tagger=OUT + "/weights/word_classes.npz",
        ranker=OUT + "/weights/ranker.npz",
    log:
        log_of("title_ranker"),
    resources:
        mem_mb=4000,
        runtime=20,
    params:
        code=code_of("train/title_ranker.py"),
    script:
        "../scripts/train/title_ranker.py"
