from topicseg.storage import write_text
from topicseg.study.gathering import gather
from topicseg.study.job import start
from topicseg.study.report.summary import save_scores, summary_csv
from topicseg.study.setup import Setup

inputs, outputs, params = start(snakemake, gathers=True)
results = gather(inputs, Setup(**params.setup))
write_text(outputs.summary, summary_csv(results))
save_scores(results, outputs.scores)
