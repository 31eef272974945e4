from topicseg.features.embeddings import load_encoder
from topicseg.io.storage import save_matrix
from topicseg.study.runtime.job import start
from topicseg.training.lexicon import learn_lexicon
from topicseg.training.samples import load_corpora

inputs, outputs, _ = start(snakemake)
lexicon = learn_lexicon(load_corpora(inputs.corpora).values(), load_encoder("multilingual"))
save_matrix(outputs[0], "vectors", lexicon.words, lexicon.vectors)
