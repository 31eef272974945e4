from pathlib import Path

from topicseg.segmenters.neural import Probe
from topicseg.study.data.corpus import Corpus
from topicseg.study.runtime.job import start
from topicseg.training.neural.scoring import for_the_study

inputs, outputs, params = start(snakemake)
probe, corpus = Probe.load(inputs.probe), Corpus.load(inputs.corpus)
for_the_study(Path(params.states), probe, corpus).save(outputs[0])
