# Training the weights that ship. No part of `study`: see `make weights`.

from topicseg.study.training.plan import NONE, Training, held_out, training_of

LEXICON_VECTORS = OUT + "/weights/lexicon.npz"
SAMPLE_VECTORS = OUT + "/weights/embeddings.npz"
WORD_VECTORS = OUT + "/weights/word_vectors.npz"
WEIGHTS = OUT + "/weights/weights.{without}.npz"
LEARN_LEXICON = job("learn_lexicon")
LEARN_WORD_VECTORS = job("learn_word_vectors")
EMBED_SAMPLES = job("embed_samples")
TRAIN = job("train", jobs.train)


def corpus_inputs(names):
    return {
        "corpora": expand(DATASET, dataset=names),
        "held_out": expand(DATASET, dataset=held_out(settings, names)),
    }


rule learn_lexicon:
    input:
        corpora=lambda _: expand(DATASET, dataset=training_of(settings).cue),
        recipe=LEARN_LEXICON.file,
    output:
        LEXICON_VECTORS,
    log:
        log_of("learn_lexicon"),
    threads: 1
    resources:
        mem_mb=4000,
        runtime=20,
    params:
        job=LEARN_LEXICON.params,
    script:
        "../scripts/learn_lexicon.py"


rule learn_word_vectors:
    input:
        unpack(lambda _: corpus_inputs(training_of(settings).word_vectors)),
        recipe=LEARN_WORD_VECTORS.file,
    output:
        WORD_VECTORS,
    log:
        log_of("learn_word_vectors"),
    threads: 1
    resources:
        mem_mb=4000,
        runtime=20,
    params:
        job=LEARN_WORD_VECTORS.params,
    script:
        "../scripts/learn_word_vectors.py"


rule embed_samples:
    input:
        unpack(lambda _: corpus_inputs(training_of(settings).settings)),
        recipe=EMBED_SAMPLES.file,
    output:
        SAMPLE_VECTORS,
    log:
        log_of("embed_samples"),
    threads: 1
    resources:
        mem_mb=2000,
        runtime=20,
    params:
        job=EMBED_SAMPLES.params,
    script:
        "../scripts/embed_samples.py"


rule train:
    input:
        unpack(lambda w: corpus_inputs(Training.of(settings, w.without).corpora)),
        lexicon=LEXICON_VECTORS,
        vectors=SAMPLE_VECTORS,
        recipe=TRAIN.file,
    output:
        WEIGHTS,
    log:
        log_of("train/{without}"),
    threads: 1
    resources:
        mem_mb=4000,
        runtime=30,
    params:
        job=TRAIN.params,
    script:
        "../scripts/train.py"


rule weights:
    """weights/: the default segmenter's weights and the theme finder's word vectors, afresh."""
    input:
        WEIGHTS.format(without=NONE),
        WORD_VECTORS,


TRAIN_TITLES = job("train_titles")


rule title_ranker:
    """weights/: the ranker of titles and its tagger of English nouns, afresh."""
    input:
        unpack(lambda _: corpus_inputs(training_of(settings).titles)),
        pipeline=SOURCE.format(source=PIPELINES["en"]),
        recipe=TRAIN_TITLES.file,
    output:
        tagger=OUT + "/weights/word_classes.npz",
        ranker=OUT + "/weights/ranker.npz",
    log:
        log_of("title_ranker"),
    threads: 1
    resources:
        mem_mb=4000,
        runtime=20,
    params:
        job=TRAIN_TITLES.params,
    script:
        "../scripts/train_titles.py"
