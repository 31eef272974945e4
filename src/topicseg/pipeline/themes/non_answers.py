"""Recognises what people write when they have nothing to say, such as "no comment".

"n/a", "none" and "-" hold no word of a topic. The phrases here do, and since they recur they would
otherwise form a theme. They are matched whole, because "add comments" is an answer.
"""

import re

from topicseg.text.terms import topic_terms, without_accents, words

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
