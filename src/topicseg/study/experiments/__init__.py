"""The built-in experiments. Each module says what it runs, what it computes and what it draws.

A user's experiment has the same form, which `Experiment` in config/plan.py describes.
"""

# In the order of the paper's appendix.
NAMES = (
    "reproduction",
    "claims",
    "themes",
    "collection_sizes",
    "concept_space",
    "corpus_quality",
    "transeg_settings",
    "illustrations",
    "segment_distances",
    "texts_apart",
    "controlled",
    "real_noise",
    "benchmarks",
    "generations",
    "theme_rivals",
    "paragraphs",
    "short_texts",
    "theme_ablations",
    "corpus_filters",
    "segmenter_ablations",
)
