from topicseg.study.job import start
from topicseg.study.training.lexicon import learn_word_vectors
from topicseg.study.training.loading import load_corpora

inputs, outputs, _ = start(snakemake)
corpora = load_corpora(inputs.corpora, inputs.held_out).values()
learn_word_vectors([d for corpus in corpora for d in corpus.documents]).save(outputs[0])
