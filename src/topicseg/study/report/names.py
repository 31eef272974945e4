"""How datasets, methods and metrics are called in tables and figures."""

from topicseg.study.setup import Variant

_DATASETS = {
    "seven_sectors": "7sectors",
    "twenty_newsgroups": "20 Newsgroups",
    "seven_sectors_unfiltered": "7sectors, unfiltered",
    "twenty_newsgroups_no_cross_posts": "20 Newsgroups, no cross-posts",
    "twenty_newsgroups_fewer_terms": "20 Newsgroups, fewer terms",
    "banking77": "Banking77",
    "wikipedia_paragraphs": "Wikipedia paragraphs",
    "guide_paragraphs": "Guide paragraphs",
    "choi_3_11": "Choi 3-11",
    "choi_3_5": "Choi 3-5",
    "choi_6_8": "Choi 6-8",
    "choi_9_11": "Choi 9-11",
    "wiki50": "Wiki-50",
    "wiki50_top": "Wiki-50, top level",
    "clinical": "Clinical",
    "physics_manual": "Physics, manual",
    "physics_asr": "Physics, ASR",
    "physics_realigned": "Physics, ASR, realigned",
    "wikipedia_articles": "Wikipedia articles",
    "wikipedia_openings": "Wikipedia openings",
    "talks": "Talks",
    "dialseg711": "DialSeg711",
    "icsi": "ICSI meetings",
    "fr_guides": "French guides",
    "fr_debates": "French debates",
    "fr_cn": "Clean natural",
    "fr_rn": "Raw natural",
    "fr_ca": "Clean artificial",
    "fr_ra": "Raw artificial",
    "fr_rn_big": "Raw natural, big",
    "fr_ra_big": "Raw artificial, big",
    "fr_rn_apart": "Raw natural, apart",
    "fr_rn_big_apart": "Raw natural, big, apart",
    "scipy_docs": "SciPy's manual",
    "python_docs": "Python's manual",
    "python_cn": "Python's manual, clean",
    "python_ra": "Python's manual, noisy",
}
_METHODS = {
    "cos_cem": "COS with CEM",
    "bow_cem": "BOW with CEM",
    "salton": "Salton",
    "salton_collapsed": "Salton, low thresholds",
    "kmeans": "k-means",
    "c99": "C99",
    "c99_lsa": "C99 with LSA, repaired",
    "c99_lsa_unrepaired": "C99 with LSA, Choi's rule",
    "transeg": "Transeg, repaired",
    "transeg_printed": "Transeg, as printed",
    "texttiling": "TextTiling",
    "u00": "U00",
    "bayesseg": "BayesSeg",
    "topicseg": "topicseg",
    "no_boundary": "No cut",
    "even": "Even",
    "random": "Random",
    "majority": "One theme",
    "transeg_threshold_045": "Transeg, repaired, threshold 0.45",
    "transeg_carried": "Transeg, repaired, threshold from Table I",
    "texttiling_embeddings": "TextTiling on embeddings",
    "kernel_cpd": "Kernel change points",
    "treeseg": "TreeSeg",
    "topictiling": "TopicTiling",
    "llm_in_windows": "Language model, in windows",
    "llm_at_once": "Language model, whole text",
    "lda": "LDA",
    "nmf": "NMF",
    "kmeans_lsa": "k-means on LSA",
    "sib": "sIB",
    "bertopic": "BERTopic's recipe",
    "cos_cem_random": "COS with CEM, random concepts",
    "cos_cem_lsa": "COS with CEM, LSA terms",
}
METRICS = {
    "micro_precision": "Micro precision",
    "nmi": "NMI",
    "ari": "ARI",
    "pk": "Pk",
    "windowdiff": "WindowDiff",
    "boundary_similarity": "Boundary similarity",
    "f1": "F1",
    "f1_strict": "Exact F1",
    "curve_precision": "Precision along the curve",
    "precision": "Precision",
    "recall": "Recall",
    "themes": "Themes",
    "cuts": "Cuts",
    "cuts_per_gold_cut": "Cuts per gold cut",
}
LOWER_IS_BETTER = ("pk", "windowdiff")
# Beside a line in a figure, or over a column.
_SHORT = {
    "cuts_per_gold_cut": "Cuts",
    "windowdiff": "WD",
    "f1_strict": "Exact",
    "f1_with_first": "F1",
    "cos_cem": "Concepts",
    "bow_cem": "Words",
    "cos_cem_random": "Random concepts",
    "c99_lsa_unrepaired": "C99, Choi's rule",
    "c99_lsa": "C99, repaired",
    "c99": "C99, no LSA",
    "even": "Even cuts",
    "texttiling_embeddings": "TextTiling, emb.",
    "kernel_cpd": "Kernel CPD",
}
_OTHERS = {
    "rank": "Rank",
    "vocabulary": "Vocabulary",
    "concepts": "Concepts",
    "mean_length": "Terms in a paragraph",
}
# Of the experiments whose names say too little in the paper's appendix.
_HEADINGS = {
    "reproduction": "Each claim as published",
    "claims": "The claims elsewhere, and under other choices",
    "controlled": "One change at a time",
    "illustrations": "Transeg's formula",
    "paragraphs": "Themes of real paragraphs",
    "real_noise": "Kinds and doses of noise",
    "texts_apart": "The raw texts kept apart",
}
_TITLES = _DATASETS | _METHODS | METRICS
_DETAILS = {"epsilon": "ε", "stems restarts": "stems, restarts"}
VARIANTS = {
    Variant.OWN: "",
    Variant.TUNED_PK: ", tuned for Pk",
    Variant.TUNED_F1: ", tuned for F1",
    Variant.TUNED_BOTH: ", tuned",
    Variant.COUNT: ", count given",
}


def title(name: str) -> str:
    """Return a name's title, so that "bow_cem_40_themes" becomes "BOW with CEM, 40 themes"."""
    name = name.removesuffix(".controlled")
    if name.endswith(" at random"):
        return f"Random, as many as {short_title(name.removesuffix(' at random'))}"
    known = [key for key in _TITLES if f"{name}_".startswith(f"{key}_")]
    if not known:
        return _OTHERS.get(name, name)
    base = max(known, key=len)
    detail = name[len(base) :].replace("_", " ")
    for short, long in _DETAILS.items():
        detail = detail.replace(short, long)
    return _TITLES[base] + ("," if detail and not detail.startswith(" at ") else "") + detail


def heading_of(experiment: str) -> str:
    return _HEADINGS.get(experiment) or experiment.replace("_", " ").capitalize()


def is_users(method: str) -> bool:
    """Return whether a method is the user's own, and not one of the study's or a variant of one."""
    return not any(f"{method}_".startswith(f"{known}_") for known in _METHODS)


def short_title(name: str) -> str:
    return _SHORT.get(name) or title(name)
