from topicseg.features.embeddings import onnx_encoder
from topicseg.storage import save_json
from topicseg.study.corpus import Corpus
from topicseg.study.job import start
from topicseg.study.score_titles import score_titles
from topicseg.study.sources import load_files

inputs, outputs, _ = start(snakemake)
encode = None
for model in map(load_files, inputs.model):
    encode = onnx_encoder(model["model_quantized.onnx"], model["tokenizer.json"])
save_json(outputs[0], "scores", score_titles(Corpus.load(inputs.corpus), encode))
