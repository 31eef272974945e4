from topicseg.storage import write_text
from topicseg.study.compare.committed import save_committed
from topicseg.study.gathering import gather
from topicseg.study.job import start
from topicseg.study.left_out import leave_out
from topicseg.study.report.summary import save_scores, summary_csv
from topicseg.study.setup import Setup

inputs, outputs, params = start(snakemake, gathers=True)
results = gather(inputs, Setup(**params.setup))
write_text(outputs.summary, summary_csv(results))
save_scores(results, outputs.scores)
for (dataset, experiment), path in zip(params.contests.items(), outputs.by_document, strict=True):
    if dataset in results.setup.left_out:
        leave_out(path, "Its source could not be had.")
    else:
        save_committed(path, results.of_experiment(experiment), dataset)
