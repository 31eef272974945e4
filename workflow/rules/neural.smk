# Trains and tests the neural segmenter's probe, and makes the study's committed predictions.
from topicseg.study.config.plan import MADE_FROM, reading_of

# Not an output, so that Snakemake never deletes it. Its files are named by their content.
STATES = OUT + "/neural/states"
PROBE_TEXTS = OUT + "/neural/texts/{dataset}.{part}.json.gz"
PROBE = OUT + "/neural/probe.npz"
NEURAL_CUTS = OUT + "/neural/predictions/{dataset}.json.gz"


def probe_parts():
    """List each corpus with its part: text to train on, a benchmark of its genre, or a language."""
    training = training_of(settings)
    of_genres = (name for names in genres_of(settings).values() for name in names)
    benchmarks = [name for name in of_genres if name in english_benchmarks()]
    return [
        *((name, "training") for name in training.probe),
        *((name, "benchmark") for name in benchmarks),
        *((name, code) for code, names in training.other_languages.items() for name in names),
    ]


def english_benchmarks():
    return [name for name in plan.scored.get(BOARD, []) if plan.language(name) == "en"]


rule read_states:
    input:
        unpack(lambda w: corpus_inputs([w.dataset])),
    output:
        PROBE_TEXTS,
    log:
        log_of("read_states/{dataset}.{part}"),
    wildcard_constraints:
        dataset=r"[\w-]+",
    resources:
        mem_mb=1500,
        runtime=20,
    params:
        settings={"states": STATES},
        code=code_of("neural/read_states.py"),
    script:
        "../scripts/neural/read_states.py"


rule train_probe:
    input:
        texts=lambda _: [PROBE_TEXTS.format(dataset=d, part=part) for d, part in probe_parts()],
        weights=lambda _: expand(WEIGHTS, without=genres_of(settings)),
    output:
        probe=PROBE,
        outcomes=OUT + "/neural/left_out.csv",
    log:
        log_of("train_probe"),
    resources:
        mem_mb=6000,
        runtime=20,
    params:
        settings=lambda _: {"states": STATES, "parts": probe_parts(), "genres": genres_of(settings)},
        code=code_of("neural/train_probe.py"),
    script:
        "../scripts/neural/train_probe.py"


def unseen_in_english():
    """Of ICSI, the study's sample has been read already."""
    names = [name.removesuffix("_whole") for name in training_of(settings).unseen]
    return [name for name in names if name in settings.corpora]


rule test_probe:
    input:
        probe=PROBE,
        left_out=rules.train_probe.output.outcomes,
        unseen=lambda _: expand(DATASET, dataset=unseen_in_english()),
    output:
        OUT + "/neural/neural.md",
    log:
        log_of("test_probe"),
    resources:
        mem_mb=2000,
        runtime=40,
    params:
        settings=lambda _: {"states": STATES, "genres": genres_of(settings)},
        code=code_of("neural/test_probe.py"),
    script:
        "../scripts/neural/test_probe.py"


rule predict_with_probe:
    input:
        probe=PROBE,
        corpus=DATASET,
    output:
        NEURAL_CUTS,
    log:
        log_of("predict_with_probe/{dataset}"),
    resources:
        mem_mb=1500,
        runtime=30,
    params:
        settings={"states": STATES},
        code=code_of("neural/predict_with_probe.py"),
    script:
        "../scripts/neural/predict_with_probe.py"


rule note_origins:
    input:
        probe=PROBE,
        corpora=expand(DATASET, dataset=english_benchmarks()),
        cuts=expand(NEURAL_CUTS, dataset=english_benchmarks()),
    output:
        f"{OUT}/neural/predictions/{MADE_FROM}",
    log:
        log_of("note_origins"),
    resources:
        mem_mb=1000,
        runtime=5,
    params:
        settings={"readings": {n: reading_of(settings.corpora[n]) for n in english_benchmarks()}},
        code=code_of("neural/note_origins.py"),
    script:
        "../scripts/neural/note_origins.py"


rule neural:
    """neural/: the probe, its scores beside the default's, and its predictions for the study."""
    input:
        rules.test_probe.output,
        rules.note_origins.output,
