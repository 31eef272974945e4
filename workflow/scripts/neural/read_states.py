from pathlib import Path

from topicseg.study.data.corpus import Corpus
from topicseg.study.runtime.job import start
from topicseg.training.neural.states import read_texts
from topicseg.training.neural.train import benchmark_texts, foreign_texts, probe_texts
from topicseg.training.samples import load_corpora

inputs, outputs, params = start(snakemake)
(corpus,), part = load_corpora(inputs.corpora, inputs.held_out).values(), snakemake.wildcards.part
sample = {"training": probe_texts, "benchmark": benchmark_texts}.get(part)
texts = sample(corpus) if sample else foreign_texts(corpus, part)
read_texts(Path(params.states), texts)
Corpus(corpus.language, tuple(texts)).save(outputs[0])
