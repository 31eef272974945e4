from topicseg.study.analysis.tidy import all_scores, read_frames, summary, write_frame
from topicseg.study.compare.committed import Committed
from topicseg.study.runtime.job import start
from topicseg.study.score.frame import load_parts

inputs, outputs, params = start(snakemake)
parts = load_parts(inputs, params.datasets)
estimates, effects = read_frames(inputs.estimates), read_frames(inputs.effects)
write_frame(all_scores(parts), outputs.scores, decimals=4, effort=1)
write_frame(estimates, outputs.estimates)
write_frame(effects, outputs.effects)
write_frame(summary(estimates, effects), outputs.summary, decimals=2)
for (dataset, experiment), path in zip(params.rankings.items(), outputs.by_document, strict=True):
    Committed.of(dataset, parts[experiment, dataset]).save(path)
