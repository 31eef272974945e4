from topicseg.study.data.corpus import Corpus
from topicseg.study.predict.cuts import best_threshold
from topicseg.study.predict.find_cuts import find_cuts, runner_on
from topicseg.study.predict.user_functions import load_fitted
from topicseg.study.runtime.job import start
from topicseg.study.runtime.watched_files import watch
from topicseg.study.vectors.files import load_vectors

inputs, outputs, params = start(snakemake)
watch(snakemake, params.params, params.protocol["tune"])
job = vars(params)


def given(corpus, vectors):
    return {
        "vectors": load_vectors(vectors, corpus) if vectors else None,
        "trained": (lambda: load_fitted(inputs.fitted)) if inputs.fitted else None,
    }


if params.threshold_from:
    source = Corpus.load(inputs.threshold_corpus)
    runner = runner_on(source, job, **given(source, inputs.threshold_vectors))
    job["params"] = params.params | {"threshold": best_threshold(runner, source)}
corpus = Corpus.load(inputs.corpus)
find_cuts(corpus, job, **given(corpus, inputs.vectors)).save(outputs[0])
