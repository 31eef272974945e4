from topicseg.segmenters.default.cue import Lexicon
from topicseg.storage import load_matrix
from topicseg.study.job import start
from topicseg.study.training.loading import load_corpora, load_sample_vectors
from topicseg.study.training.plan import Training
from topicseg.study.training.train import train

inputs, outputs, params = start(snakemake)
corpora = load_corpora(inputs.corpora, inputs.held_out)
lexicon = Lexicon(*load_matrix(inputs.lexicon, "vectors"))
vectors = load_sample_vectors(inputs.vectors)
train(corpora, Training(**params.training), lexicon, vectors).save(outputs[0])
