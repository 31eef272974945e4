from topicseg.io.storage import save_json
from topicseg.study.data.sources import load_files
from topicseg.study.runtime.job import start
from topicseg.study.vectors import thesaurus

inputs, outputs, _ = start(snakemake)
files = {name: data for path in inputs.sources for name, data in load_files(path).items()}
lexicon = thesaurus.roget_lexicon(files["10681-index.txt"].decode("latin-1"))
if snakemake.wildcards.language == "fr":
    french, english = (files[f"wn-wikt-{code}.tab"].decode() for code in ("fra", "eng"))
    lexicon = thesaurus.translate_lexicon(
        lexicon,
        thesaurus.apertium_pairs(files["apertium-fra-eng.fra-eng.dix"]),
        thesaurus.wiktionary_pairs(french, english),
    )
save_json(outputs[0], "lexicon", lexicon)
