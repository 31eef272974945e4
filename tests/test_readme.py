"""What the README says of the study is what the reference tables hold."""

import re

from test_reference import BENCHMARKS, marked, rows, title_of
from tiny_study import ROOT

README = (ROOT / "README.md").read_text("utf-8")
PROSE = " ".join(README.split())


def tables():
    section = README.partition("## How our methods compare\n")[2].partition("\n## ")[0]
    for table in re.findall(r"(?:^\|.*\n)+", section, re.MULTILINE):
        header, _, *body = (
            [c.strip() for c in line.split("|")[1:-1]] for line in table.splitlines()
        )
        yield [dict(zip(header, row, strict=True)) for row in body]


def option(claim, question, name):
    found = rows(f"claim_{claim}")
    return next(
        row for row in found if row["Answer"].startswith(question) and row["Option"] == name
    )


def test_the_findings_are_the_reports():
    assert [row["Finding"] in PROSE for row in rows("findings")] == [True, True]


def test_the_counts_of_claims():
    verdicts = rows("verdicts")
    yes = [
        sum(row[q] == "yes" for row in verdicts) for q in ("Reproduces", "Robust", "Generalises")
    ]
    assert f"of {len(verdicts)} claims" in PROSE
    assert "{} reproduce, {} are robust and {} generalise".format(*yes) in PROSE


def test_the_further_findings():
    joined = option("transeg_better", "Generalises", "Wikipedia openings, joined")
    assert (
        int(joined["Holds"]) >= 2
        and option("transeg_better", "Generalises", "given")["Holds"] == "0"
    )
    assert int(joined["Fails"]) == 2  # the count given, at each tolerance
    for metric in ("f1", "f1_effect_joining"):  # even cuts start higher, and lose less
        wanted = (
            r
            for r in rows("summary")
            if (r["corpus"], r["metric"]) == ("wikipedia_openings", metric)
        )
        means = {row["method"]: float(row["mean"]) for row in wanted}
        assert means["even"] > max(means["c99_lsa"], means["transeg"])
    by_nmi = option("learning_concepts_helps", "Robust", "NMI")
    assert (by_nmi["Undecided"], by_nmi["Fails"]) == ("0", "0")
    assert option("salton_collapses", "Robust", "best on dev")["Holds"] == "0"
    salton = [row for row in rows("claims") if row["Claim"] == "Concepts beat Salton's method"]
    assert {row["Corpus"]: row["Outcome"] for row in salton}["20 Newsgroups"] == "fails: no effect"


def test_the_tables_of_rivals_have_every_benchmark():
    for shown, metric in zip(tables(), ("pk", "f1"), strict=False):
        stored = rows(f"best_rival_{metric}")
        assert shown == [{column: row[column] for column in shown[0]} for row in stored]
        assert {row["Corpus"] for row in shown} == set(map(title_of, BENCHMARKS))
        leads = [row["Corpus"] for row in shown if row["topicseg is"] == "clearly ahead"]
        assert leads == {"pk": [], "f1": ["Clinical"]}[metric]


def test_the_corpora_on_which_no_cut_beats_ours():
    losses = [
        row["Corpus"]
        for row in rows("best_rival_pk")
        if float(row["topicseg"].split()[0]) > float(row["No boundary"])
    ]
    assert losses == ["Wiki-50, top level", "Clinical"]


def test_the_table_of_themes():
    for shown in list(tables())[2]:
        is_short = shown["Collection"] == "Banking77"
        column = f"{shown['Collection']}: Micro precision"
        cells = {
            m: row[column]
            for m, row in marked("short_texts" if is_short else "theme_rivals").items()
        }
        means = {method: cell.strip("*").split()[0] for method, cell in cells.items()}
        best = max(("LDA", "NMF", "k-means on LSA", "sIB"), key=lambda method: float(means[method]))
        with_embeddings = (means.get(m, "") for m in ("topicseg, embeddings", "BERTopic's recipe"))
        assert [*shown.values()][1:] == [
            means["topicseg"],
            f"{best}, {means[best]}",
            *with_embeddings,
        ]
        assert is_short or cells["sIB"].startswith("*")
