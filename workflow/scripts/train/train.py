from topicseg.io.storage import load_matrix
from topicseg.segmenters.default.cue import Lexicon
from topicseg.study.runtime.job import start
from topicseg.training.config import TrainingRun
from topicseg.training.samples import load_corpora, load_sample_vectors
from topicseg.training.train import train

inputs, outputs, params = start(snakemake)
corpora = load_corpora(inputs.corpora, inputs.held_out)
lexicon = Lexicon(*load_matrix(inputs.lexicon, "vectors"))
vectors = load_sample_vectors(inputs.vectors)
train(corpora, TrainingRun(**params.training), lexicon, vectors).save(outputs[0])
