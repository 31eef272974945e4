from topicseg.report.summary import summary_csv
from topicseg.storage import load_json, write_text
from topicseg.study.job import start

inputs, outputs, _ = start(snakemake)
write_text(outputs[0], summary_csv({name: load_json(p, "section") for name, p in inputs.items()}))
