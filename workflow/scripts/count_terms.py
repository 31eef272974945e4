from topicseg.corpus import Corpus
from topicseg.features.counts import count_terms
from topicseg.study.job import start
from topicseg.text.terms import terms

inputs, outputs, params = start(snakemake)
corpus = Corpus.load(inputs[0])
texts = (" ".join(document.units) for document in corpus.documents)
found = terms(texts, corpus.language, stem=snakemake.wildcards.terms == "stems")
count_terms(found, min_texts=params.min_paragraphs).save(outputs[0])
