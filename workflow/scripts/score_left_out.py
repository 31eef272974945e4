from topicseg.segmenters.default.weights import Weights
from topicseg.storage import write_text
from topicseg.study.corpus import Corpus
from topicseg.study.job import start
from topicseg.study.training.leave_one_out import scores_with, table_of

inputs, outputs, params = start(snakemake)
groups = [
    {
        name: scores_with(
            Weights.load(inputs[f"without_{group}"]), Corpus.load(inputs[f"test_{name}"])
        )
        for name in names
    }
    for group, names in params.groups.items()
]
write_text(outputs[0], table_of(groups).markdown())
