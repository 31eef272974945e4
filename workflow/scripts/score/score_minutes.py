from topicseg.io.storage import save_json
from topicseg.study.data.corpus import Corpus
from topicseg.study.runtime.job import start
from topicseg.study.score.minutes import score_minutes

inputs, outputs, _ = start(snakemake)
save_json(outputs[0], "scores", score_minutes(Corpus.load(inputs.corpus)))
