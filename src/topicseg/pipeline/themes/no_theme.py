"""Decides which texts get no theme."""

import re
from itertools import pairwise

import numpy as np

from topicseg.features.counts import TermCounts, count_terms, tfidf
from topicseg.features.theme_model import BLOCK_ROWS, Texts, ThemeModel
from topicseg.features.word_vectors import shipped_vectors
from topicseg.finders.default import word_vectors
from topicseg.numeric.arrays import Array, dense, unit_rows
from topicseg.pipeline.themes.sharing import is_shared
from topicseg.text.terms import topic_terms, without_accents, words

# --- Recognises what people write when they have nothing to say, such as "no comment".
#
# "n/a", "none" and "-" hold no word of a topic. The phrases here do, and since they recur they
# would otherwise form a theme. They are matched whole, because "add comments" is an answer.

# In lower case, without accents, and with a space for an apostrophe. A pattern ends at a comma.
_PHRASES = {
    "en": r"""
        none, nothing, no+, nope, nah, nil+, null, nan?, nada, n a, idk, dunno, unsure, unknown,
        blank, tbd, x+, ok(ay)?, (many )?thanks?( you)?, sorry, really, ditto,
        no( further| other| more| additional| particular| real| specific| strong)?
            (comments?|answer|opinions?|ideas?|clue|suggestions?|feedback|remarks?|thoughts),
        (nothing|none|not much|(do not|don t|dont) have anything)( \w+){0,2}
            to (add|say|report|mention|note|declare|suggest|share),
        (nothing|none|not) (in particular|specific|special|comes to mind|that comes to mind),
        not (applicable|sure|answered|provided|specified), (does not|doesn t) apply,
        (do not|don t|dont)( really)? know, (can not|cannot|can t|cant) (say|think of|remember),
        (nothing|none|not)( that)? i can think of, (prefer|rather) not( to)? (say|answer),
        (see|as|same as) (above|previous( answer)?), at (this|the) (time|moment|point|stage),
        right now, so far, at present
    """,
    "fr": r"""
        ras, neant, nsp, nc, merci, idem, sans (objet|avis|opinion|commentaires?|reponse),
        (aucune?|pas de?) (commentaires?|avis|idee|remarques?|suggestions?),
        rien( de plus)? a (signaler|ajouter|dire|declarer), rien de (particulier|special),
        (sais|sait) pas, non (applicable|concernee?), pour (le moment|l instant)
    """,
    "de": r"""
        ka, nix, danke, entfallt, keine? (angaben?|ahnung|kommentar|anmerkungen|meinung|idee),
        wei(ß|ss)( ich)? nicht, nicht zutreffend, trifft nicht zu, nichts hinzuzufugen, siehe oben
    """,
    "es": r"""
        ningun[oa]?, gracias, ns, nc, (sin|ningun|no tengo) comentarios?, no (lo )?se, ni idea,
        no (aplica|sabe|contesta|procede), nada (mas )?que (anadir|agregar|decir|comentar)
    """,
    "it": r"""
        niente, nulla, nessun[oa]?, grazie, boh, nessun commento, non (lo )?(so|saprei),
        (niente|nulla) da (aggiungere|dire|segnalare), non applicabile
    """,
    "pt": r"""
        nenhuma?, obrigad[oa], (sem|nenhum) comentarios?, nao sei, nao se aplica,
        nada a (declarar|acrescentar|dizer)
    """,
    "nl": r"nvt, niks, geen (commentaar|mening|idee|opmerkingen), niet van toepassing, weet niet",
}
_MOST_TERMS = 6  # a longer text is not looked at


def _pattern(language: str) -> re.Pattern[str]:
    """Match the language's phrases, and the English ones, which forms and exports put anywhere."""
    listed = " ".join(f"{_PHRASES['en']}, {_PHRASES.get(language, 'none')}".split())
    longest_first = sorted(re.split(" ?, ", listed), key=len, reverse=True)
    return re.compile(rf"\b({'|'.join(longest_first)})\b")


def answer_terms(texts: list[str], language: str) -> list[list[str]]:
    """Return each text's topic terms. A text whose terms all stand in such phrases has none."""
    pattern, found = _pattern(language), topic_terms(texts, language)
    for i, terms in enumerate(found):
        if 0 < len(terms) <= _MOST_TERMS:
            rest, matches = pattern.subn("", without_accents(" ".join(words(texts[i]))))
            if matches and not topic_terms([rest], language)[0]:
                found[i] = []
    return found


# --- Decides which texts fit no theme. `benchmarks/no_theme.py` measures how well it does.
#
# A text's fit is not the similarity that chooses its theme. That one reads only the terms that the
# model knows, so one known word in a long, unrelated text would look like a perfect match.

_BY_MEANING = 0.25  # the weight of embeddings or word vectors, beside 1 for the terms
_SPREAD = 0.5  # about how far a theme's mean vector lies from the mean of all texts
_FOLDS, _ENOUGH_HELD_OUT = 10, 2000
_LOST = 0.035  # the share of new texts of the same kind that may get no theme
# The least fit stays within these shares of the median one. So junk among the texts cannot bring
# it down to nothing, and a collection in which every text fits well loses none.
_BOUNDS = (0.25, 0.7)
_ANY_FIT = 0.01


def _theme_vectors(model: ThemeModel) -> Array | None:
    """Return each theme's mean vector, or else the English word vectors of its terms, summed."""
    if model.centre is not None and model.directions is not None:
        return unit_rows(model.centre + _SPREAD * model.directions)
    if model.language != "en":
        return None
    lexicon = shipped_vectors()
    rows = np.array([lexicon.stem_numbers.get(term, -1) for term in model.vocabulary], int)
    centroids, rows = model.centroids[:, np.flatnonzero(rows >= 0)], rows[rows >= 0]
    return unit_rows(centroids @ (lexicon.vectors[rows] * np.sqrt(lexicon.rarity[rows, None])))


def _by_terms(model: ThemeModel, counts: TermCounts) -> Array:
    """Return the cosine of each text with each theme. An unknown term weighs as the rarest does."""
    column_of = {term: column for column, term in enumerate(model.vocabulary)}
    columns = np.array([column_of.get(term, -1) for term in counts.vocabulary], int)
    weights = tfidf(counts.matrix, np.append(model.idf, model.idf.max(initial=1))[columns])
    known = np.flatnonzero(columns >= 0)
    return dense(weights[:, known] @ model.centroids[:, columns[known]].T)


def fits(model: ThemeModel, found: list[list[str]], vectors: Array | None) -> Array:
    """Return how well each text fits the theme that it fits best. `found` holds its terms."""
    themes, blocks = _theme_vectors(model), []
    for first in range(0, len(found), BLOCK_ROWS):
        rows = slice(first, first + BLOCK_ROWS)
        counts = count_terms(found[rows])
        by_theme = _by_terms(model, counts)
        if themes is not None:
            own = unit_rows(word_vectors(counts)) if vectors is None else vectors[rows]
            by_theme = by_theme + _BY_MEANING * own @ themes.T
        blocks.append(by_theme.max(axis=1).clip(0))
    return np.concatenate(blocks)


def least_fit(model: ThemeModel, found: list[list[str]], texts: Texts, sources: Array) -> float:
    """Return the fit that nearly all new texts of the same kind will reach.

    A text fits a model that it helped to make too well. So each is held out in turn, with the
    rest of its source, and measured against a model of the others.
    """
    _, firsts, source_of = np.unique(sources, return_index=True, return_inverse=True)
    if len(firsts) < 2:
        return _ANY_FIT
    folds = firsts.argsort().argsort()[source_of] % _FOLDS  # by the order of texts, not of records
    labels, measured = model.nearest(texts), list[float]()
    has_terms = np.array(list(map(bool, found)))

    def vectors_of(rows: Array) -> Array | None:
        return None if texts.vectors is None else texts.vectors[rows]

    for fold in np.unique(folds[has_terms]):
        held, rest = np.flatnonzero((folds == fold) & has_terms), np.flatnonzero(folds != fold)
        shared = np.flatnonzero(is_shared(texts.counts[rest], sources[rest]))
        others = Texts(texts.counts[rest][:, shared], vectors_of(rest))
        known = [model.vocabulary[i] for i in shared], model.language, model.embeddings
        without = ThemeModel.of(others, labels[rest], *known)
        measured += fits(without, [found[i] for i in held], vectors_of(held)).tolist()
        if len(measured) >= _ENOUGH_HELD_OUT:
            break
    # Among a few dozen texts, the worst is still too good a guide. The added 0 allows for that.
    least = np.clip(np.quantile([0, *measured], _LOST), *np.median(measured) * np.array(_BOUNDS))
    return max(round(float(least), 6), _ANY_FIT)


def guessed_least_fit(model: ThemeModel) -> float:
    """Return a cautious least fit for a file from before version 4, which does not hold one."""
    # Without embeddings, `usual` leaves out what the word vectors add to the fit of any text.
    has_word_vectors = not model.embeddings and _theme_vectors(model) is not None
    return 0.2 * model.usual + 0.06 if has_word_vectors else 0.25 * model.usual


def has_theme(model: ThemeModel, found: list[list[str]], texts: Texts, labels: Array) -> Array:
    """Return whether each text fits a theme.

    A weak paragraph, such as a greeting, keeps the theme of its neighbours if they fit together.
    """
    fit, lengths = fits(model, found, texts.vectors), np.array(list(map(len, found)))
    for run in texts.runs:
        for first, stop in pairwise([0, *np.flatnonzero(np.diff(labels[run])) + 1, len(run)]):
            alike = run[first:stop]
            together = fit[alike] @ lengths[alike] / max(lengths[alike].sum(), 1)
            fit[alike] = fit[alike].clip(together)
    return fit >= model.least_fit
