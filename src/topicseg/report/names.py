"""How datasets, methods and metrics are called in tables and figures."""

_TITLES = {
    "seven_sectors": "7sectors",
    "twenty_newsgroups": "20 Newsgroups",
    "seven_sectors_unfiltered": "7sectors, unfiltered",
    "twenty_newsgroups_no_cross_posts": "20 Newsgroups, no cross-posts",
    "choi_3_11": "Choi 3-11",
    "choi_3_5": "Choi 3-5",
    "choi_6_8": "Choi 6-8",
    "choi_9_11": "Choi 9-11",
    "wiki50": "Wiki-50",
    "clinical": "Clinical",
    "physics_manual": "Physics, manual",
    "physics_asr": "Physics, ASR",
    "fr_guides": "French guides",
    "fr_cn": "Clean natural",
    "fr_rn": "Raw natural",
    "fr_ca": "Clean artificial",
    "fr_ra": "Raw artificial",
    "fr_rn_big": "Raw natural, big",
    "fr_ra_big": "Raw artificial, big",
    "cos_cem": "COS with CEM",
    "bow_cem": "BOW with CEM",
    "salton": "Salton",
    "c99": "C99",
    "c99_lsa": "C99 with LSA",
    "transeg": "Transeg",
    "transeg_printed": "Transeg as printed",
    "texttiling": "TextTiling",
    "u00": "U00",
    "bayesseg": "BayesSeg",
    "topicseg": "topicseg",
    "no_boundary": "No boundary",
    "even": "Even",
    "random": "Random",
    "majority": "Majority",
    "transeg_threshold_045": "Transeg, threshold 0.45",
    "cos_cem_kmeans": "COS with CEM, k-means concepts",
    "cos_cem_random": "COS with CEM, random concepts",
    "cos_cem_unit": "COS with CEM, unit term vectors",
    "cos_cem_lsa": "COS with CEM, LSA term vectors",
    "micro_precision": "Micro precision",
    "nmi": "NMI",
    "ari": "ARI",
    "pk": "Pk",
    "windowdiff": "WindowDiff",
    "boundary_similarity": "Boundary similarity",
    "f1": "F1",
    "precision": "Precision",
    "recall": "Recall",
    "themes": "Themes",
    "segments": "Segments",
}


def title(name: str) -> str:
    """A variant takes the title of the longest known name that it starts with."""
    name = name.removesuffix(".controlled")
    known = [key for key in _TITLES if f"{name}_".startswith(f"{key}_")]
    if not known:
        return name
    base = max(known, key=len)
    detail = name[len(base) :].replace("_", " ").replace("epsilon", "ε")
    return _TITLES[base] + ("," if detail and not detail.startswith(" at ") else "") + detail
