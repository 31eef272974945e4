# The study's settings. docs/config.md is the reference.
# To change a few, put them in a file of your own and pass --configfile; null drops an entry.

results: results # every output goes under this folder
resources: resources # verified downloads; workflow/sources.yaml says where they come from
mirror_to: mirror # the folder that the target `mirror` fills
notice: "" # a warning for the top of the report
only: null # a list of dataset names, to run the study on those alone

seeds: 10 # runs of anything random
ablation_seeds: 5 # runs of a theme finder that stands only in ablations
cell_seeds: 4 # draws of a cell's order; its source documents are resampled too

figures:
  width: 6.7 # inches; that of the paper's text
  font_size: 8 # points
  methods: null # a list of the methods to draw; each figure's usual ones and yours if null
  corpora: null # a list of the corpora to draw; all if null
  by_name: {} # for one figure, as in benchmark_curves: {width: 3.4, corpora: [wiki50]}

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
    description: company web pages in 7 industry sectors
    experiments: [themes, theme_rivals, theme_ablations, corpus_filters]
  twenty_newsgroups:
    reader: newsgroups
    source: twenty_newsgroups
    language: en
    params: {cross_posts: one_copy} # one_copy, drop or keep
    table: caillet_table_5
    description: Usenet posts in 20 groups
    experiments: [themes, theme_rivals, theme_ablations, corpus_filters]
  seven_sectors_unfiltered:
    reader: sectors
    source: seven_sectors
    language: en
    params: {min_terms: 0}
    description: the same with every page
    experiments: [corpus_filters]
  twenty_newsgroups_no_cross_posts:
    reader: newsgroups
    source: twenty_newsgroups
    language: en
    params: {cross_posts: drop}
    description: the same without any cross-post
    experiments: [corpus_filters]
  twenty_newsgroups_fewer_terms:
    reader: newsgroups
    source: twenty_newsgroups
    language: en
    params: {cross_posts: one_copy}
    min_paragraphs: 5 # which gives about the paper's vocabulary
    description: the same with a vocabulary of about the paper's size
    experiments: [corpus_filters]
  banking77:
    reader: banking
    source: banking77
    files: test.csv
    language: en
    description: one-line questions to a bank, in 77 classes
    experiments: [short_texts]
  wikipedia_paragraphs:
    reader: wikipedia_paragraphs
    source: wikipedia_articles
    language: en
    description: the paragraphs of 20 Wikipedia articles
    experiments: [paragraphs]
  guide_paragraphs:
    reader: guide_paragraphs
    source: fr_labour_guides
    language: fr
    description: the paragraphs of 20 French guides to labour law
    experiments: [paragraphs]

# How terms are clustered into concepts.
concept_spaces:
  paper: {term_vectors: raw, clustering: xmeans}
  lsa: {term_vectors: lsa}
  stems: {terms: stems}
  lsa_stems: {terms: stems, term_vectors: lsa}
  random: {clustering: random}

finders:
  cos_cem:
    method: cos_cem
    concepts: paper
    params: {epsilon: 0.01} # Eq. 5; about a tenth of the terms become polysemic
    experiments: &papers [themes, theme_rivals, theme_ablations, corpus_filters, short_texts, paragraphs]
  bow_cem: {method: bow_cem, experiments: *papers}
  cos_cem_random: {method: cos_cem, concepts: random, seeds: 5, experiments: [themes, theme_ablations, short_texts, paragraphs]}
  salton:
    method: salton
    tune: {link: [0.15, 0.2, 0.25, 0.3, 0.4, 0.5], merge: [0.2, 0.3, 0.4, 0.5, 0.6, 0.66]} # on dev
    seeded: false
    experiments: [themes, theme_rivals, short_texts, paragraphs]
  salton_collapsed: {method: salton, params: {link: 0.1, merge: 0.1}, seeded: false}
  topicseg:
    method: topicseg
    terms: topic_stems
    seeds: 5
    experiments: [themes, theme_rivals, theme_ablations, short_texts, paragraphs]
  majority:
    method: majority
    seeded: false
    experiments: [themes, theme_rivals, theme_ablations, corpus_filters, short_texts, paragraphs]
  random: {method: random, experiments: [themes, theme_ablations, corpus_filters]}
  # Today's methods.
  lda: &rival {method: lda, terms: stems, seeds: 5, experiments: [theme_rivals, short_texts, paragraphs]}
  nmf: {<<: *rival, method: nmf, seeds: 3} # its start hardly varies
  kmeans_lsa: {<<: *rival, method: kmeans_lsa}
  sib: {<<: *rival, method: sib, seeds: 3} # the slowest
  bertopic: &bertopic {method: bertopic, embeddings: true, seeds: 5, experiments: [short_texts]}
  bertopic_estimated: {<<: *bertopic, estimate_count: true, seeds: 3, experiments: [short_texts]}
  cos_cem_at:
    method: cos_cem
    concepts: paper
    sweep: {epsilon: [0, 0.1]}
    experiments: [theme_ablations]
  cos_cem_lsa: {method: cos_cem, concepts: lsa, experiments: [theme_ablations, short_texts, paragraphs]}
  # The paper's methods with what topicseg has: stems and restarts.
  bow_cem_stems_restarts: &restarted
    method: bow_cem
    terms: stems
    params: {restarts: 10}
    experiments: [theme_rivals, theme_ablations, short_texts, paragraphs]
  cos_cem_stems_restarts: {<<: *restarted, method: cos_cem, concepts: stems}
  cos_cem_lsa_stems_restarts: {<<: *restarted, method: cos_cem, concepts: lsa_stems}
  bow_cem_40_themes: &forty {method: bow_cem, themes: 40, experiments: [theme_ablations]}
  cos_cem_40_themes: {<<: *forty, method: cos_cem, concepts: paper}
  salton_at:
    method: salton
    sweep: {link: [0.2, 0.3, 0.5], merge: [0.1, 0.3, 0.5]}
    seeded: false
    experiments: [theme_ablations]
  topicseg_estimated:
    method: topicseg
    terms: topic_stems
    estimate_count: true
    seeds: 3
    experiments: [theme_ablations, short_texts]
  topicseg_subthemes: &subthemes
    {method: topicseg, terms: topic_stems, estimate_count: true, params: {subthemes: true}, seeds: 3, experiments: [short_texts]}
  topicseg_subthemes_embeddings: {<<: *subthemes, embeddings: true}
  topicseg_ordered: {method: topicseg, terms: topic_stems, ordered: true, seeds: 3, experiments: [theme_ablations]}
  topicseg_embeddings:
    {method: topicseg, terms: topic_stems, embeddings: true, experiments: [short_texts]}
  kmeans_embeddings: {method: kmeans, embeddings: true, experiments: [short_texts]}

# --- Boundaries within a text (Labadié and Prince 2008) ---

# `background` is the text that LSA and concept spaces are fitted on. A corpus in its own
# background gives only its dev documents. Choi's give none, since they share sentences with the rest.
corpora:
  choi_3_11: &choi
    reader: choi
    source: choi
    files: "*/3-11/*"
    language: en
    background: [brown]
    description: unrelated excerpts end to end, of 3 to 11 sentences
    claims: true
    counts_as: choi
    experiments: [benchmarks, generations]
  choi_3_5: &more_choi
    {<<: *choi, files: "*/3-5/*", shares_sentences_with: choi_3_11, claims: false, description: "the same, of 3 to 5"}
  choi_6_8: {<<: *more_choi, files: "*/6-8/*", description: "the same, of 6 to 8", experiments: [benchmarks, segmenter_ablations]}
  choi_9_11: {<<: *more_choi, files: "*/9-11/*", description: "the same, of 9 to 11"}
  wiki50: &wiki50
    reader: choi
    source: wiki50
    language: en
    background: [brown]
    description: short Wikipedia articles, cut at every heading
    claims: true
    experiments: [benchmarks, segmenter_ablations, generations]
  wiki50_top:
    <<: *wiki50
    params: {top_level: true}
    shares_sentences_with: wiki50
    counts_as: wiki50
    claims: false
    description: the same without their prefaces, cut at top-level headings
    experiments: [benchmarks]
  wikipedia_articles: &wikipedia
    reader: wikipedia
    source: wikipedia_articles
    language: en
    params: {documents: 30}
    background: [brown]
    description: long Wikipedia articles, cut at every heading
    claims: true
    experiments: [benchmarks, generations]
  wikipedia_openings:
    <<: *wikipedia
    params: {skip: 45, sections: 8}
    description: the first eight sections of other long Wikipedia articles
    experiments: [controlled]
  clinical: &bayesseg_data
    reader: choi
    source: clinical_and_lectures
    files: books/**
    language: en
    background: [brown, clinical]
    description: chapters of a medical textbook, with few and long sections
    claims: true
    experiments: [benchmarks, generations]
  physics_manual:
    <<: *bayesseg_data
    files: lectures/physics/manual/*
    background: [brown, physics_manual]
    counts_as: physics
    description: typed transcripts of physics lectures
    experiments: [benchmarks, generations, real_noise]
  physics_asr:
    <<: *bayesseg_data
    files: lectures/physics/asr/*
    background: [brown, physics_asr]
    counts_as: physics
    claims: false
    description: the same lectures, as a speech recogniser heard them
  physics_realigned:
    reader: realigned
    source: clinical_and_lectures
    files: lectures/physics/**
    language: en
    background: [brown, physics_realigned]
    description: the recogniser's words, divided into the units of the typed transcripts
    experiments: [real_noise]
  talks:
    reader: talks
    source: talks
    language: en
    params: {documents: 30}
    background: [brown, talks]
    description: transcripts of technical talks and podcasts
    claims: true
    experiments: [benchmarks, generations]
  # No design of ours has seen these two.
  dialseg711:
    reader: dialogues
    source: dialseg711
    language: en
    background: [brown, dialseg711]
    description: typed dialogues with booking services and assistants, joined end to end, by turn
    experiments: [benchmarks]
  icsi:
    reader: qmsum
    source: meetings
    files: Academic/**
    language: en
    params: {sample: 30}
    background: [brown, icsi]
    description: research meetings with few and long topics, by turn
    experiments: [benchmarks]
  fr_debates:
    reader: debates
    source: fr_debates
    language: fr
    background: [fr_all_guides, fr_all_news, fr_debates]
    stands_in_for: the DEFT'06 speeches
    description: French political debates, by turn
    claims: true
    experiments: [benchmarks, segmenter_ablations]
  fr_guides: &guides
    reader: guides
    source: fr_labour_guides
    language: fr
    background: [fr_other_guides, fr_all_news, fr_debates]
    stands_in_for: the DEFT'06 speeches
    description: official guides to labour law, cut at their headings
    experiments: [controlled]
  fr_news: &news
    reader: wikinews
    source: fr_wikinews
    language: fr
    background: [fr_all_guides, fr_other_news, fr_debates]
    stands_in_for: Le Monde
    experiments: []
  fr_law:
    reader: law
    source: fr_law
    language: fr
    background: [fr_all_guides, fr_all_news, fr_debates, fr_law]
    stands_in_for: the DEFT'06 laws
    experiments: []
  # These are never scored. `without` drops each section that shares a sentence with scored text.
  brown:
    reader: brown
    source: brown
    language: en
    without: [choi_3_11, choi_3_5, choi_6_8, choi_9_11]
    experiments: []
  fr_all_guides: &all_guides {<<: *guides, params: {min_sections: 1}, experiments: []}
  fr_other_guides: {<<: *all_guides, without: [fr_guides]}
  fr_all_news: &all_news {<<: *news, params: {any_length: true}}
  fr_other_news: {<<: *all_news, without: [fr_news]}

# The paper's corpora, at about its sizes. `noise` is the share of words that are mistyped.
cells:
  fr_cn:
    corpus: fr_guides
    documents: 22
    joined: false
    description: 22 French guides, each on its own
    table: labadie_table_1
    experiments: [corpus_quality, transeg_settings, segmenter_ablations, texts_apart]
  fr_rn: {description: other guides joined into one noisy text, corpus: fr_guides, skip: 22, words: 69643, noise: 0.1, table: labadie_table_2, shares_sentences_with: fr_rn_big, experiments: [corpus_quality, transeg_settings]}
  fr_ca:
    corpus: fr_news
    documents: 134
    description: French news items joined into one text
    table: labadie_table_3
    experiments: [corpus_quality, transeg_settings, segmenter_ablations]
  fr_ra: {description: chapters of French law joined into one noisy text, corpus: fr_law, documents: 131, noise: 0.1, table: labadie_table_4, shares_sentences_with: fr_ra_big, experiments: [corpus_quality, transeg_settings]}
  fr_rn_big: {corpus: fr_guides, skip: 22, words: 160524, noise: 0.1, table: labadie_table_5, description: the same at twice the size}
  fr_ra_big: {corpus: fr_law, words: 105350, noise: 0.1, table: labadie_table_6, description: the same at twice the size}
  fr_rn_apart: &apart {corpus: fr_guides, skip: 22, words: 69643, noise: 0.1, joined: false, shares_sentences_with: fr_rn_big, description: "the noisy guides, each on its own", experiments: [texts_apart]}
  fr_rn_big_apart: {<<: *apart, words: 160524, description: the same at twice the size}

# The same documents under changes of order, mixing, noise and length.
controlled:
  words: 330000
  rates: [0.05, 0.15, 0.3]
  seeds: 1
  arrangement_seeds: 3 # draws of the shuffling and the mixing, which need no new parse
  noise_seeds: 3 # draws of each dose of noise
  factors: {} # functions of your own, by name

thesaurus: true # false runs Transeg on learned concepts, with no Roget and no parser
lsa_dimensions: 300 # of the stored space; a segmenter may use fewer

proposed: [topicseg, topicseg_embeddings] # the leaderboard tests the first against every other segmenter

# `threshold` is the method's own, the best on dev, or both (the second row is named NAME_tuned).
segmenters:
  c99: {method: c99, threshold: both, experiments: &all [corpus_quality, benchmarks, controlled, segmenter_ablations, real_noise, texts_apart]}
  c99_lsa: {method: c99_lsa, vectors: lsa, params: {dimensions: 300}, threshold: both, experiments: *all}
  c99_lsa_unrepaired:
    method: c99_lsa
    vectors: lsa
    params: {dimensions: 300, floor: 0} # Choi's stopping rule as it is
    threshold: both
    experiments: *all
  transeg:
    method: transeg
    vectors: roget
    params: {window: 10}
    threshold: dev
    experiments: [corpus_quality, transeg_settings, benchmarks, controlled, segmenter_ablations, real_noise, texts_apart]
  transeg_printed:
    method: transeg_printed
    vectors: roget
    threshold: both
    experiments: [corpus_quality, transeg_settings, benchmarks, controlled, segmenter_ablations, real_noise, texts_apart]
  texttiling: {method: texttiling, tune: {block: [3, 6, 10, 20, 40]}, threshold: both, experiments: [benchmarks]}
  u00: &probabilistic
    method: u00
    tune: {context: [null, 12, 25, 50, 100, 200, 400]} # for long texts; dev chooses
    threshold: both
    experiments: [benchmarks]
  bayesseg: {<<: *probabilistic, method: bayesseg}
  # Today's methods. Dev chooses their settings for each corpus.
  topictiling: {method: topictiling, vectors: topics, tune: {window: [2, 3, 5, 10, 20, 40]}, threshold: both, experiments: [benchmarks]}
  texttiling_embeddings: &on_embeddings
    method: texttiling_embeddings
    vectors: embeddings
    tune: {window: [2, 3, 5, 10, 15, 25, 40], smooth: [false, true, wide]}
    threshold: dev
    only_with: topicseg_embeddings # a config that drops it needs no model
    experiments: [benchmarks]
  kernel_cpd: {<<: *on_embeddings, method: kernel_cpd, tune: {centred: [false, true], growth: [0, 0.5]}}
  treeseg: {<<: *on_embeddings, method: treeseg, tune: {context: [0, 1, 4], shortest: [2, 5, 10]}}
  # A curve of ours is costly, and only one is drawn.
  topicseg: {method: topicseg, threshold: both, trained: true, curves: [benchmarks], experiments: [corpus_quality, benchmarks, controlled, real_noise]}
  topicseg_embeddings: {method: topicseg, vectors: embeddings, threshold: both, trained: true, curves: [], experiments: [benchmarks]}
  # It would take an hour, so `make neural` remakes its predictions.
  topicseg_neural: {method: neural, committed: true, threshold: both, trained: true, experiments: [benchmarks]}
  # A large language model's answers on a sample of documents, which `make llm` turns into cuts.
  llm_in_windows: &llm {method: llm, committed: true, experiments: [generations]}
  llm_at_once: *llm
  no_boundary: {method: no_boundary, experiments: *all}
  even: {method: even, threshold: dev, experiments: *all}
  random: {method: random, threshold: dev, seeded: true, experiments: *all}
  c99_lsa_25: &lsa {method: c99_lsa, vectors: lsa, params: {dimensions: 25}, experiments: [segmenter_ablations]}
  c99_lsa_100: {<<: *lsa, params: {dimensions: 100}}
  c99_lsa_own_text: {<<: *lsa, vectors: null, params: {dimensions: 100}}
  transeg_flat: &transeg {method: transeg, vectors: roget_flat, threshold: dev, experiments: [segmenter_ablations]}
  transeg_concepts: {<<: *transeg, vectors: concepts}
  transeg_angular: {<<: *transeg, vectors: roget, params: {distance: angular}}
  transeg_window_5: &setting {<<: *transeg, vectors: roget, params: {window: 5}, experiments: [transeg_settings]}
  transeg_window_20: {<<: *setting, params: {window: 20}}
  transeg_threshold_045: {<<: *setting, params: {threshold: 0.45}, threshold: own}
  transeg_carried: {<<: *setting, params: {}, threshold: own, threshold_from: fr_cn}
  # The printed formula on other stand-ins for the paper's thesaurus and parser.
  transeg_printed_flat: &printed {method: transeg_printed, vectors: roget_flat, threshold: both, experiments: [transeg_settings]}
  transeg_printed_concepts: {<<: *printed, vectors: concepts}
