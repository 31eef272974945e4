from topicseg.io.storage import load_json
from topicseg.study.runtime.job import start
from topicseg.study.vectors.files import save_vectors
from topicseg.study.vectors.thesaurus import sentence_vectors

inputs, outputs, _ = start(snakemake)
parses = list(load_json(inputs.parses, "parses").values())
lexicon, syntax = load_json(inputs.lexicon, "lexicon"), snakemake.wildcards.kind == "roget"
save_vectors(outputs[0], sentence_vectors(parses, lexicon, syntax=syntax))
