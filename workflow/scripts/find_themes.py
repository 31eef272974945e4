from topicseg.corpus import Corpus
from topicseg.features.concept_space import load_spaces
from topicseg.features.counts import TermCounts
from topicseg.finders.base import Collection
from topicseg.methods import load
from topicseg.storage import load_arrays, save_arrays
from topicseg.study.job import start
from topicseg.study.predict_themes import predict
from topicseg.study.vectors import load_vectors

inputs, outputs, params = start(snakemake)
corpus, entry = Corpus.load(inputs.corpus), params.finder
paragraphs = [document.units[0] for document in corpus.documents]
vectors = load_vectors(inputs.vectors, corpus)(paragraphs) if inputs.vectors else None
suffixes, arrays = predict(
    load("finders", entry["method"]),
    Collection(TermCounts.load(inputs.counts), vectors=vectors),
    count=None if entry["estimate_count"] else len({d.labels[0] for d in corpus.documents}),
    seeds=params.seeds,
    params=entry["params"],
    sweep=entry["sweep"],
    spaces=load_spaces(inputs.spaces) if inputs.spaces else (),
    orders=load_arrays(inputs.orders, "orders")[1]["runs"] if inputs.orders else (),
)
save_arrays(outputs[0], "themes", suffixes, arrays)
