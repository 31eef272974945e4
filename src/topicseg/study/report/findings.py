"""The verdicts in plain words, for the top of the report."""

from collections.abc import Mapping, Sequence
from typing import Any

_PAPERS = {
    "Caillet": (
        "Caillet, Pessiot, Amini and Gallinari (2004)",
        "They claimed that grouping words into concepts finds the themes of a collection better "
        "than the words themselves do, and that both far outdo an older method.",
    ),
    "Labadié": (
        "Labadié and Prince (2008)",
        "They claimed that their thesaurus-based segmenter finds more topic boundaries than C99, "
        "and that noisy or artificial corpora distort such comparisons. Their corpora and tools "
        "are not public, so every finding here rests on stand-ins.",
    ),
}
_PLURAL = {
    "holds": "hold",
    "fails": "fail",
    "depends": "depend on a choice",
    "undecided": "are undecided",
    "not tested": "were not tested",
}
_SINGULAR = {
    "depends": "depends on a choice",
    "undecided": "is undecided",
    "not tested": "was not tested",
}


def _tendency(counts: Mapping[str, int]) -> str:
    if len(counts) == 1:
        return _SINGULAR.get(word := next(iter(counts)), word)
    shown = (f"{word} in {counts[word]}" for word in ("holds", "fails") if word in counts)
    return f"{' and '.join(shown)} of {sum(counts.values())}"


def _sentence(finding: Mapping[str, Any]) -> str:
    tried, lacking = sum(finding["counts"].values()), ", ".join(finding["missing"])
    if not tried:
        return f"This run lacks {lacking}."
    if finding["choice"]:
        options = "; ".join(f"with “{o}” it {_tendency(c)}" for o, c in finding["options"].items())
        text = (
            f"It {_tendency(finding['counts'])} combinations. The choice that decides is "
            f"“{finding['choice']}”: {options}."
        )
    elif finding["verdict"] == "undecided":
        text = f"None of the {tried} combinations of choices shows an effect either way."
    else:
        text = f"It {finding['verdict']} under all {tried} combinations of choices."
    own = {"depends": "depends on the corpus"}.get(finding["own"]) or _tendency({finding["own"]: 1})
    return f"{text} In the paper's own set-up it {own}."


def _one_sided(findings: Sequence[Mapping[str, Any]]) -> str:
    """The claims whose choices decide only whether an effect shows, and never its sign."""
    text = ""
    for lacking, lead in (
        ("fails", "Some choices bear out, and none refutes"),
        ("holds", "No choice bears out"),
    ):
        depending = (f for f in findings if f["verdict"] == "depends")
        if statements := [f"“{f['statement']}”" for f in depending if lacking not in f["counts"]]:
            text += f" {lead}: {', '.join(statements)}."
    return text


def by_paper(findings: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    papers = []
    for paper in dict.fromkeys(finding["paper"] for finding in findings):
        own = [finding for finding in findings if finding["paper"] == paper]
        verdicts = [finding["verdict"] for finding in own]
        tally = (
            f"{n} {_PLURAL[word] if n > 1 else _SINGULAR.get(word, word)}"
            for word in _PLURAL
            if (n := verdicts.count(word))
        )
        name, claimed = _PAPERS.get(paper, (paper, ""))
        summary = f"{claimed} Of {len(own)} claims, {', '.join(tally)}.{_one_sided(own)}"
        papers.append(
            {
                "name": name,
                "summary": summary.strip(),
                "figure": own[0]["figure"],
                "claims": [{**finding, "sentence": _sentence(finding)} for finding in own],
            }
        )
    return papers
