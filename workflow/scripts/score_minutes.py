from topicseg.storage import save_json
from topicseg.study.corpus import Corpus
from topicseg.study.job import start
from topicseg.study.score_minutes import score_minutes

inputs, outputs, _ = start(snakemake)
save_json(outputs[0], "scores", score_minutes(Corpus.load(inputs.corpus)))
