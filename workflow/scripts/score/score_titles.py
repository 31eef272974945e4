from topicseg.features.embeddings import onnx_encoder
from topicseg.io.storage import save_json
from topicseg.study.data.corpus import Corpus
from topicseg.study.data.sources import load_files
from topicseg.study.runtime.job import start
from topicseg.study.score.titles import score_titles

inputs, outputs, _ = start(snakemake)
encode = None
for model in map(load_files, inputs.model):
    encode = onnx_encoder(model["model_quantized.onnx"], model["tokenizer.json"])
save_json(outputs[0], "scores", score_titles(Corpus.load(inputs.corpus), encode))
