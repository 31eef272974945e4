# Every table and figure: the target that makes it, its function, and its caption.
# `function` is in topicseg.study.report.tables or .figures, and gets the arguments under `with`.
# `each` makes one for each of the target's corpora, or for each of the user's own metrics.
# `needs` names the experiment without which it is not made, if that is not its target.
# Those that paper.md does not place go into the appendix, in this order.

tables:
  verdicts:
    target: claims
    function: claims:verdicts
    caption: >-
      The verdicts. An effect is in points, is the mean of the claim's cases, and is above 0 if the
      claim holds; the third claim says that it is near 0. No cut replaces the first method that the
      effect names (C99, if it names both) by making no cut, or by one theme. Random gives each method
      as many cuts, or themes of the same sizes, by chance. The last column names each control that
      gives at least half of an effect, and each other choice that gives another clear answer. {stand_ins}
  claims:
    target: reproduction
    function: claims:cases
    with: {question: as published}
    caption: >-
      Each claim as published, in the tables that its paper cites for it. Effects are in points, with
      95% intervals. No cut and Random are the same effect for the controls. {stand_ins}
  claims_elsewhere:
    target: claims
    function: claims:cases
    with: {question: elsewhere}
    caption: >-
      Each claim with sound methods on other corpora. Effects are in points, with 95% intervals. Physics,
      ASR is real noise: a speech recogniser's transcripts, against the typed ones. {stand_ins}
  choices:
    target: claims
    function: claims:choices
    with: {question: as published}
    caption: >-
      The claims on their papers' corpora under other reasonable choices: the mean effect in points, with
      its 95% interval. {stand_ins}
  choices_elsewhere:
    target: claims
    function: claims:choices
    with: {question: elsewhere}
    caption: >-
      The claims on other corpora under other reasonable choices: the mean effect in points, with its 95%
      interval. {stand_ins}
  themes:
    target: themes
    function: comparisons:side_by_side
    with: {metrics: [micro_precision, nmi, themes]}
    caption: >-
      Themes, in percent outside dev, with 95% intervals over seeds and paragraphs. COS counts a paragraph's
      concepts and BOW its words. Salton's method is rebuilt from a summary, and dev chooses its thresholds.
  caillet_table_1:
    target: themes
    needs: concept_space
    function: caillet:example_concepts
    caption: "Caillet's Table 1: concepts of the first seed, at even steps from large to small."
  caillet_table_2:
    target: themes
    function: caillet:class_sizes
    caption: "Caillet's Table 2: the classes. The published sizes are summed from their Tables 4 and 5."
  caillet_table_3:
    target: themes
    needs: concept_space
    function: caillet:concept_counts
    caption: "Caillet's Table 3: the concepts that X-means finds, with 95% intervals over seeds."
  themes_by_class:
    target: themes
    each: corpus
    function: caillet:by_class
    caption: >-
      {corpus} by class, as in Caillet's Tables 4 and 5: the paragraphs rightly given, wrongly given and
      wrongly withheld (α/β/γ). Ours are means over seeds, on the whole collection.
  corpus_quality:
    target: corpus_quality
    function: labadie:all_cells
    caption: >-
      F1 in percent, with each text's first sentence counted as a correct cut, as Labadié and Prince score it.
      Intervals are 95%, over source documents and seeds. The paper gives no F1, so each is computed from the mean
      precision and recall. † marks a trained method. {stand_ins}
  cell:
    target: corpus_quality
    each: corpus
    function: labadie:one_cell
    caption: >-
      {corpus}, as in Labadié and Prince's tables, in percent with 95% intervals. Cuts is cuts per gold cut, and †
      marks a trained method. {stand_ins}
  transeg_settings:
    target: transeg_settings
    function: comparisons:side_by_side
    with: {metrics: [f1, cuts_per_gold_cut], own_metrics: []}
    caption: >-
      Transeg at other windows and thresholds, and on other vectors: without syntax (flat), or of learned
      concepts. The first sentence is not counted, and Cuts is cuts per gold cut. The paper's window is 10 sentences. {stand_ins}
  controlled_effects:
    target: controlled
    function: labadie:controlled_effects
    caption: >-
      F1 on the untouched documents, and what each change alone does to it, in points with paired 95%
      intervals. Cleaning is measured from the noisy text, and doubling from the joined one. Every method that
      reads the text sets its own threshold. † marks a trained method. {stand_ins}
  real_and_synthetic_noise:
    target: real_noise
    needs: controlled
    function: labadie:real_noise
    caption: >-
      The change in F1 when a share of the words is mistyped, and when a speech recogniser's transcripts replace
      typed ones, in points with paired 95% intervals. {stand_ins}
  leaderboard:
    target: benchmarks
    function: benchmarks:leaderboard
    caption: >-
      The leaderboard: means over the corpora on which all these methods run, with related corpora counted once.
      Lower Pk and higher F1 are better. Cuts is cuts per gold cut, and Rank the mean rank by Pk and by F1. A star
      marks a significant difference from the proposed segmenter (paired by document, 5% for each column).
      † marks a trained method. A method with no threshold of its own has no untuned score. Scores on
      top-level Wiki-50 are with no tuning, and the published ones are on all its documents. Transeg runs on our
      stand-ins for its parser and thesaurus.
  benchmark:
    target: benchmarks
    each: corpus
    function: benchmarks:one_corpus
    caption: "{corpus}, with the columns of the leaderboard. Published figures are on all documents. {stand_ins}"
  own_metric:
    target: benchmarks
    each: metric
    function: benchmarks:one_metric
    caption: "The metric {metric}: means over the documents outside dev."
  theme_rivals:
    target: theme_rivals
    function: comparisons:theme_rivals
    caption: >-
      Micro precision in percent outside dev, with 95% intervals. Every finder is told the number of classes. A
      star marks a significant difference from topicseg (paired, 5% for each column).
  paragraphs:
    target: paragraphs
    function: comparisons:side_by_side
    with: &of_themes {metrics: [micro_precision, nmi, themes], own_metrics: []}
    caption: Themes of real paragraphs, whose class is the text that they come from, in percent with 95% intervals.
  short_texts:
    target: short_texts
    function: comparisons:side_by_side
    with: *of_themes
    caption: >-
      Themes of one-line texts, in percent with 95% intervals. Rows marked estimated or subthemes are not told the
      number of classes, and micro precision rises with the number of themes.
  theme_ablations:
    target: theme_ablations
    function: comparisons:side_by_side
    with: *of_themes
    caption: Other settings of the theme finders, in percent with 95% intervals.
  corpus_filters:
    target: corpus_filters
    function: comparisons:side_by_side
    with: {metrics: [micro_precision], own_metrics: []}
    caption: Caillet's collections under other filters, in percent with 95% intervals.
  segmenter_ablations:
    target: segmenter_ablations
    function: comparisons:side_by_side
    with: {metrics: [f1, pk], own_metrics: []}
    caption: >-
      C99 with other LSA spaces, and Transeg with other vectors and distances, in percent. Tuned rows are tuned for
      Pk on benchmarks, and for F1 on cells. {stand_ins}

figures:
  claims_overview:
    target: claims
    function: claims:claims_overview
    caption: >-
      Each claim's mean effect with its 95% interval, beside the paper's and the controls'. A claim holds if its effect
      is above 0, but for the third, which says that it is near 0. {stand_ins}
  caillet_figure_1:
    target: themes
    needs: concept_space
    function: lines:histogram
    with: {metric: paragraphs_by_terms, label: Terms}
    caption: "Caillet's Figure 1: the length of paragraphs. The far tail is not drawn."
  caillet_figure_2:
    target: themes
    needs: concept_space
    function: lines:histogram
    with: {metric: paragraphs_by_concepts, label: Concepts}
    caption: "Caillet's Figure 2: distinct concepts in a paragraph. The far tail is not drawn."
  caillet_figure_3:
    target: themes
    function: curves:caillet_figure_3
    caption: >-
      Caillet's Figure 3. The paper does not define its curve; here paragraphs are assigned in order of confidence. A
      filled marker has all of them assigned, and a hollow one is the paper's. Bands are 95% intervals over seeds.
  labadie_curves:
    target: corpus_quality
    function: curves:labadie_curves
    caption: >-
      Precision and recall as each threshold moves, with the first sentence counted. A hollow marker is the paper's figure.
      A filled one is the method's own threshold or, where it has none, the best on dev. A curve ends where recall stops
      rising. {stand_ins}
  transeg_curve:
    target: illustrations
    function: lines:transeg_curve
    caption: >-
      Transeg's mean transition score around the gold cuts, with 95% intervals over cuts. The method cuts where the score is
      high. {stand_ins}
  controlled_moderators:
    target: controlled
    function: lines:controlled_moderators
    caption: >-
      The change in F1 from the untouched documents, at each amount of noise, mixing and joining. Bands are 95% intervals.
      {stand_ins}
  benchmark_curves:
    target: benchmarks
    function: curves:benchmark_curves
    caption: >-
      Precision and recall on each benchmark as the threshold moves, pooled over documents. A marker is the method's own
      threshold or, where it has none, the one with the best F1 on dev.
