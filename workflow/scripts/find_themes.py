from topicseg.features.concept_space import load_spaces
from topicseg.features.counts import TermCounts
from topicseg.finders._collection import Collection
from topicseg.storage import load_arrays, save_arrays
from topicseg.study.corpus import Corpus
from topicseg.study.external import external_finder
from topicseg.study.job import start
from topicseg.study.predict_themes import predict
from topicseg.study.rivals import load
from topicseg.study.vectors import load_vectors

inputs, outputs, params = start(snakemake)
corpus = Corpus.load(inputs.corpus)
texts = [document.units[0] for document in corpus.documents]
vectors = load_vectors(inputs.vectors, corpus)(texts) if inputs.vectors else None
classes = len({document.labels[0] for document in corpus.documents})
settings, arrays = predict(
    external_finder(params.function, texts) if params.function else load("finders", params.method),
    Collection(TermCounts.load(inputs.counts), vectors=vectors),
    count=None if params.estimate_count else params.themes or classes,
    seeds=params.seeds,
    params=params.params,
    sweep=params.sweep,
    tune=params.tune,
    spaces=load_spaces(inputs.spaces) if inputs.spaces else (),
    orders=load_arrays(inputs.orders, "orders")[1]["runs"] if inputs.orders else (),
)
save_arrays(outputs[0], "themes", settings, arrays)
