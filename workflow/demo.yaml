# The study's rules on text that comes with Python and scipy. Laid over config.yaml.
results: results/demo
notice: >-
  Demo on toy data. This run shows the workflow on a little text from the manuals of Python and
  scipy. Its scores and answers say nothing about the two papers; the full study does.
only: [scipy_docs, python_docs, python_cn, python_ra]
seeds: 3
ablation_seeds: 2
thesaurus: false
lsa_dimensions: 100
controlled: {words: 8000, rates: [0.1, 0.3], seeds: 1, arrangement_seeds: 2, noise_seeds: 1}

collections:
  scipy_docs: {reader: scipy_docs, language: en, description: "paragraphs of its functions' manuals, to be sorted by package", experiments: [themes, theme_rivals, theme_ablations]}

corpora:
  python_docs: {reader: python_docs, language: en, description: "chapters of the language reference, cut at their headings", claims: true, experiments: [benchmarks, controlled, segmenter_ablations]}
  python_items: {reader: python_docs, language: en, params: {items: true}, experiments: []}

cells:
  python_cn: {corpus: python_docs, joined: false, description: "chapters of the language reference, scored as Labadié and Prince score clean text"}
  python_ra: {corpus: python_items, words: 10000, noise: 0.1, description: "unrelated sections joined into one text, with typing errors"}

finders:
  salton_at: null
  bow_cem_40_themes: null
  cos_cem_40_themes: null
  cos_cem_lsa_stems_restarts: null
  topicseg_ordered: null

segmenters:
  topicseg_embeddings: null
  transeg_flat: null
  transeg_concepts: null
  transeg_window_5: null
  transeg_window_20: null
  transeg_carried: null
  transeg_threshold_045: null
  c99_lsa_100: null
  c99_lsa_own_text: null
