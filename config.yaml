# The study's settings. docs/config.md is the reference.
# To change a few, put them in a file of your own and pass --configfile; null drops an entry.

results: results # every output goes under this folder
resources: resources # verified downloads; workflow/sources.yaml says where they come from
mirror_to: mirror # the folder that the target `mirror` fills
only: null # a list of dataset names, to run the study on those alone

seeds: 10 # runs of anything random
ablation_seeds: 5 # runs of a theme finder that stands only in ablations

downloads:
  attempts: 3 # for faults that may pass; a 404 or a wrong checksum is never retried
  timeout: 30 # seconds of silence that count as a stall

# --- Themes across a collection (Caillet et al. 2004) ---

min_paragraphs: 3 # a term must occur in this many paragraphs
run_lengths: [3, 11] # same-class runs in the second concatenated order

collections:
  seven_sectors:
    reader: sectors
    source: seven_sectors
    language: en
    params: {min_terms: 40} # the paper's filter is unstated
    table: caillet_table_4
    experiments: [themes, theme_ablations, corpus_filters, theme_embeddings]
  twenty_newsgroups:
    reader: newsgroups
    source: twenty_newsgroups
    language: en
    params: {cross_posts: one_copy} # one_copy, drop or keep
    table: caillet_table_5
    experiments: [themes, theme_ablations, corpus_filters, theme_embeddings]
  seven_sectors_unfiltered:
    reader: sectors
    source: seven_sectors
    language: en
    params: {min_terms: 0}
    experiments: [corpus_filters]
  twenty_newsgroups_no_cross_posts:
    reader: newsgroups
    source: twenty_newsgroups
    language: en
    params: {cross_posts: drop}
    experiments: [corpus_filters]

# How terms are clustered into concepts.
concept_spaces:
  paper: {term_vectors: raw, clustering: xmeans}
  unit: {term_vectors: unit}
  lsa: {term_vectors: lsa}
  kmeans: {clustering: kmeans}
  random: {clustering: random}

finders:
  cos_cem:
    method: cos_cem
    concepts: paper
    params: {epsilon: 0.01} # Eq. 5; about a tenth of the terms become polysemic
    experiments: [themes, theme_ablations, corpus_filters]
  bow_cem: {method: bow_cem, experiments: [themes, theme_ablations, corpus_filters]}
  salton: {method: salton, params: {link: 0.3, merge: 0.3}, seeded: false} # the best on dev
  salton_collapsed: {method: salton, params: {link: 0.1, merge: 0.1}, seeded: false}
  topicseg:
    method: topicseg
    terms: stems
    experiments: [themes, theme_ablations, theme_embeddings]
  majority:
    method: majority
    seeded: false
    experiments: [themes, theme_ablations, corpus_filters, theme_embeddings]
  random: {method: random, experiments: [themes, theme_ablations, corpus_filters, theme_embeddings]}
  cos_cem_at:
    method: cos_cem
    concepts: paper
    sweep: {epsilon: [0, 0.03, 0.1, 1]}
    experiments: [theme_ablations]
  cos_cem_kmeans: {method: cos_cem, concepts: kmeans, experiments: [theme_ablations]}
  cos_cem_random: {method: cos_cem, concepts: random, experiments: [theme_ablations]}
  cos_cem_unit: {method: cos_cem, concepts: unit, experiments: [theme_ablations]}
  cos_cem_lsa: {method: cos_cem, concepts: lsa, experiments: [theme_ablations]}
  cos_cem_estimated:
    {method: cos_cem, concepts: paper, estimate_count: true, experiments: [theme_ablations]}
  bow_cem_stems: {method: bow_cem, terms: stems, experiments: [theme_ablations]}
  salton_at:
    method: salton
    sweep: {link: [0.2, 0.3, 0.5], merge: [0.1, 0.3, 0.5]}
    seeded: false
    experiments: [theme_ablations]
  topicseg_estimated:
    {method: topicseg, terms: stems, estimate_count: true, experiments: [theme_ablations]}
  topicseg_ordered: {method: topicseg, terms: stems, ordered: true, experiments: [theme_ablations]}
  topicseg_embeddings:
    {method: topicseg, terms: stems, embeddings: true, experiments: [theme_embeddings]}

# --- Boundaries within a text (Labadié and Prince 2008) ---

# `background` is the text that LSA and concept spaces are fitted on. A corpus lends itself only
# its dev documents, and Choi not even those, since they share sentences with the rest.
corpora:
  choi_3_11: &choi
    reader: choi
    source: choi
    files: "*/3-11/*"
    language: en
    background: [wiki50, clinical, physics_manual]
    experiments: [benchmarks]
  choi_3_5: {<<: *choi, files: "*/3-5/*"}
  choi_6_8: {<<: *choi, files: "*/6-8/*"}
  choi_9_11: {<<: *choi, files: "*/9-11/*"}
  wiki50:
    reader: choi
    source: wiki50
    language: en
    background: [wiki50, clinical, choi_3_5, choi_9_11]
    experiments: [benchmarks, controlled, segmenter_ablations]
  clinical: &bayesseg_data
    reader: choi
    source: clinical_and_lectures
    files: books/**
    language: en
    experiments: [benchmarks]
  physics_manual: {<<: *bayesseg_data, files: lectures/physics/manual/*}
  physics_asr: {<<: *bayesseg_data, files: lectures/physics/asr/*}
  fr_guides:
    reader: guides
    source: fr_labour_guides
    language: fr
    background: &french [fr_guides, fr_news, fr_law]
    stands_in_for: the DEFT'06 speeches
    experiments: [controlled]
  fr_news:
    reader: wikinews
    source: fr_wikinews
    language: fr
    background: *french
    stands_in_for: Le Monde
    experiments: []
  fr_law:
    reader: law
    source: fr_law
    language: fr
    background: *french
    stands_in_for: the DEFT'06 laws
    experiments: []

# The paper's corpora, at about its sizes. `noise` is the share of words that are mistyped.
cells:
  fr_cn:
    corpus: fr_guides
    documents: 22
    joined: false
    table: labadie_table_1
    experiments: [corpus_quality, segmenter_ablations]
  fr_rn: {corpus: fr_guides, skip: 22, words: 69643, noise: 0.1, table: labadie_table_2}
  fr_ca:
    corpus: fr_news
    documents: 134
    table: labadie_table_3
    experiments: [corpus_quality, segmenter_ablations]
  fr_ra: {corpus: fr_law, documents: 131, noise: 0.1, table: labadie_table_4}
  fr_rn_big: {corpus: fr_guides, skip: 22, words: 160524, noise: 0.1, table: labadie_table_5}
  fr_ra_big: {corpus: fr_law, words: 105350, noise: 0.1, table: labadie_table_6}

# The same documents under every crossing of order, noise and length.
controlled:
  words: 40000
  rates: [0.05, 0.15, 0.3]
  seeds: 3

thesaurus: true # false runs Transeg on learned concepts, with no Roget and no parser
lsa_dimensions: 300 # of the stored space; a segmenter may use fewer

# `threshold` is the method's own, the best on dev, or both (the second row is named NAME_tuned).
segmenters:
  c99: {method: c99, threshold: both, experiments: &all [corpus_quality, benchmarks, controlled, segmenter_ablations]}
  c99_lsa: {method: c99_lsa, vectors: lsa, params: {dimensions: 300}, threshold: both, experiments: *all}
  transeg: {method: transeg, vectors: roget, params: {window: 10}, threshold: dev, experiments: *all}
  transeg_printed:
    method: transeg_printed
    vectors: roget
    experiments: [corpus_quality, benchmarks, segmenter_ablations]
  texttiling: {method: texttiling, threshold: both, experiments: [corpus_quality, benchmarks]}
  u00: {method: u00, threshold: both, experiments: [corpus_quality, benchmarks]}
  bayesseg: {method: bayesseg, threshold: both, experiments: [corpus_quality, benchmarks]}
  topicseg: {method: topicseg, threshold: both}
  topicseg_embeddings: {method: topicseg, vectors: embeddings, experiments: [benchmarks]}
  no_boundary: {method: no_boundary, experiments: *all}
  even: {method: even, threshold: dev, experiments: *all}
  random: {method: random, threshold: dev, seeded: true, experiments: *all}
  c99_lsa_25: &lsa {method: c99_lsa, vectors: lsa, params: {dimensions: 25}, experiments: [segmenter_ablations]}
  c99_lsa_100: {<<: *lsa, params: {dimensions: 100}}
  c99_lsa_own_text: {<<: *lsa, vectors: null, params: {dimensions: 100}}
  transeg_flat: &transeg {method: transeg, vectors: roget_flat, threshold: dev, experiments: [segmenter_ablations]}
  transeg_concepts: {<<: *transeg, vectors: concepts}
  transeg_angular: {<<: *transeg, vectors: roget, params: {distance: angular}}
  transeg_window_3: {<<: *transeg, vectors: roget, params: {window: 3}}
  transeg_window_20: {<<: *transeg, vectors: roget, params: {window: 20}}
  transeg_threshold_045: {<<: *transeg, vectors: roget, params: {threshold: 0.45}, threshold: own}
