from textwrap import fill

from topicseg.io.storage import write_text
from topicseg.study.runtime.job import start
from topicseg.training.lexicon import learn_word_vectors
from topicseg.training.samples import load_corpora

inputs, outputs, _ = start(snakemake)
corpora = load_corpora(inputs.corpora, inputs.held_out).values()
learned = learn_word_vectors([d for corpus in corpora for d in corpus.documents])
learned.save(outputs.vectors)
write_text(outputs.stems, fill(" ".join(learned.stems), 100, break_long_words=False) + "\n")
