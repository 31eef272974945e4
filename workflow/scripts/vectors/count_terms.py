from topicseg.features.counts import count_terms
from topicseg.study.data.corpus import Corpus
from topicseg.study.runtime.job import start
from topicseg.text.terms import terms, topic_terms

inputs, outputs, params = start(snakemake)
corpus = Corpus.load(inputs[0])
texts = (" ".join(document.units) for document in corpus.documents)
kind = snakemake.wildcards.terms
if kind == "topic_stems":
    found = topic_terms(texts, corpus.language)
else:
    found = terms(texts, corpus.language, stem=kind == "stems")
count_terms(found, min_texts=params.min_paragraphs).save(outputs[0])
