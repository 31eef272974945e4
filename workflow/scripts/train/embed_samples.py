from topicseg.features.embeddings import load_encoder
from topicseg.io.storage import save_matrix
from topicseg.study.runtime.job import start
from topicseg.training.samples import load_corpora, to_embed

inputs, outputs, _ = start(snakemake)
corpora = load_corpora(inputs.corpora, inputs.held_out).values()
units = sorted({unit for corpus in corpora for d in to_embed(corpus) for unit in d.units})
save_matrix(outputs[0], "vectors", units, load_encoder("english")(units))
