from topicseg.segmenters.default.weights import Weights
from topicseg.study.background import scored_sentences, shares_a_sentence
from topicseg.study.corpus import Corpus
from topicseg.study.job import start
from topicseg.study.training.cue import train_lexicon, train_network

inputs, outputs, _ = start(snakemake)
scored = scored_sentences(map(Corpus.load, inputs.held_out))
corpora = [
    [d for d in Corpus.load(path).documents if not shares_a_sentence(d.units, scored)]
    for path in inputs.corpora
]
lexicon = train_lexicon(corpora)
provenance = {"documents": sum(map(len, corpora))}
Weights(lexicon, train_network(corpora, lexicon), provenance=provenance).save(outputs[0])
