from topicseg.study.data.sources import unpacked
from topicseg.study.runtime.job import start
from topicseg.training.samples import load_corpora
from topicseg.training.titles import train_ranker, train_tagger

inputs, outputs, _ = start(snakemake)
corpora = list(load_corpora(inputs.corpora, inputs.held_out).values())
with unpacked(inputs.pipeline) as pipeline:
    tagger = train_tagger(corpora, pipeline)
tagger.save(outputs.tagger)
train_ranker(corpora, tagger).save(outputs.ranker)
