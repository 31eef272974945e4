"""Turns text into the words and stems that methods count."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache

import regex
import Stemmer
import stopwordsiso

# --- Words that belong to the grammar and to no topic.
#
# The public stop lists were made for search, and hold words such as "bill", "research" and "état".
# The baselines keep those lists; topicseg's own methods, its keywords and its titles use these.

_FUNCTION_WORDS = {
    "en": """
        a about above across after again against all almost along already also although always am
        among an and another any anybody anyone anything anyway are aren around as at be because
        been before behind being below beside besides between beyond both but by can cannot could
        couldn did didn do does doesn doing don done down during each either else enough etc even
        ever every everybody everyone everything few for from further had hadn has hasn have haven
        having he hence her here hers herself him himself his how however i if in indeed instead
        into is isn it its itself just least less let ll many may me might mine more moreover most
        much must my myself neither never nevertheless no nobody none nor not nothing now of off
        often on once one only onto or other others otherwise ought our ours ourselves out over own
        per perhaps quite rather re same several shall she should shouldn since so some somebody
        someone something sometimes still such than that the their theirs them themselves then
        there thereby therefore these they this those though through throughout thus till to too
        toward towards under unless until up upon us ve very via was wasn we were weren what
        whatever when whenever where whereas wherever whether which while who whoever whom whose
        why will with within without won would wouldn yes yet you your yours yourself yourselves
    """,
    "fr": """
        à afin ai aie aient ainsi ait alors après as assez au aucun aucune auprès auquel aura aurai
        auraient aurait aurez aurons auront aussi autant autour autre autres aux auxquelles
        auxquels avaient avais avait avant avec avez aviez avions avoir avons ayant beaucoup bien
        ça car ce ceci cela celle celles celui cependant certain certaines certains ces cet cette
        ceux chacun chacune chaque chez ci comme comment contre dans de déjà depuis des dès
        desquels doit doivent donc dont du duquel durant elle elles en encore enfin ensuite entre
        es est et étaient étais était étant été êtes étiez étions être eu eux faut furent fut ici
        il ils jamais je jusqu jusque la là laquelle le lequel les lesquelles lesquels leur leurs
        lors lorsqu lorsque lui ma mais malgré me même mêmes mes moi moins mon ne néanmoins ni non
        nos notamment notre nous on ont or ou où oui par parce parmi pas pendant peu peut peuvent
        plus plusieurs plutôt pour pourquoi pourtant puis puisqu puisque qu quand quant que quel
        quelle quelles quelqu quelque quelques quels qui quoi rien sa sans se selon sera serai
        seraient serait serez serons seront ses si sinon soi soient soit sommes son sont sous suis
        sur surtout ta tandis tant te tel telle telles tels tes toi ton toujours tous tout toute
        toutefois toutes très trop tu un une uns vers voici voilà vos votre vous
    """,
    "de": """
        aber alle allem allen aller alles als also am an andere anderen anderer anderes auch auf
        aus bei beim bereits bin bis bist da dabei dadurch dafür daher damit dann darauf darf das
        dass daß dazu dein deine dem den denen denn der deren des deshalb dessen dich die dies
        diese diesem diesen dieser dieses dir doch dort du durch ein eine einem einen einer eines
        einige er es etwa etwas euch euer für gegen gewesen habe haben hat hatte hatten hätte hier
        hinter ich ihm ihn ihnen ihr ihre ihrem ihren ihrer ihres im immer in indem ins ist ja jede
        jedem jeden jeder jedes jedoch jene jetzt kann kein keine keinen können könnte konnte man
        mehr mein meine mich mir mit muss müssen nach neben nein nicht nichts noch nun nur ob oder
        ohne schon sehr sei sein seine seinem seinen seiner seit selbst sich sie sind so solche
        soll sollen sollte sondern sowie über um und uns unser unsere unter viel viele vom von vor
        während war wäre waren warum was wegen weil welche welcher wenn wer werde werden wie wieder
        will wir wird wo wollen worden wurde würde wurden zu zum zur zwar zwischen
    """,
    "es": """
        a además al algo algunas algunos allí ante antes aquel aquella aquí así aunque bajo cada
        casi como cómo con contra cual cuales cuando de debe del desde donde durante e el él ella
        ellas ello ellos en entonces entre era eran es esa esas ese eso esos esta está estaba
        estamos están estar estas este esto estos estoy fue fueron ha haber había han has hasta hay
        he hemos la las le les lo los luego más me menos mi mí mientras mis misma mismo mucho
        muchos muy nada ni no nos nosotros nuestra nuestro nunca o os otra otras otro otros para
        pero poco por porque puede pueden pues que qué quien se sea según ser será si sí sido
        siempre sin sino sobre solo sólo somos son soy su sus tal también tan tanto te tiene tienen
        toda todas todo todos tras tu tú tus un una unas uno unos usted ustedes y ya yo
    """,
    "it": """
        a abbiamo ad agli ai al alcuni all alla alle allo allora altra altre altri altro anche
        ancora avere aveva che chi ci ciò come con contro così cui da dagli dai dal dall dalla
        dalle degli dei del dell della delle dello deve di dopo dove durante e è ed egli era erano
        essa essere essi fino fra fu già gli ha hai hanno ho il in inoltre io la le lei li lo loro
        lui ma mai me meno mentre mi mia mio molti molto ne negli nei nel nell nella nelle noi non
        nostra nostro o ogni per perché però più poi può quale quali quando quanto quel quella
        quelle quelli quello questa queste questi questo qui quindi sarà se sei sempre senza si sia
        siamo solo sono su sua sue sugli sui sul sull sulla sulle suo suoi te ti tra tu tutta tutte
        tutti tutto un una uno vi voi
    """,
    "pt": """
        a à ainda além algum alguma alguns antes ao aos apenas após aquela aquele aqui as às assim
        até cada com como contra da das de dela dele deles depois desde desta deste deve do dos
        durante e é ela elas ele eles em enquanto então entre era eram essa essas esse esses esta
        está estão estar estas estava este estes eu foi for foram há isso isto já lhe mais mas me
        menos mesma mesmo meu minha muito muitos na nada não nas nem nesta neste no nos nós nossa
        nosso num numa nunca o onde os ou outra outras outro outros para pela pelas pelo pelos pode
        podem pois por porque qual quando que quem são se seja sem sempre sendo ser será seu seus
        sido sim só sob sobre sua suas também te tem têm ter tinha toda todas todo todos tu tudo um
        uma umas uns você vocês
    """,
}
# Speakers say these whatever the subject. They count as terms, but name nothing.
_FILLERS = {
    "en": """
        able absolutely actually ah aha ahem ahh alas alright anymore argh aw awesome aww basically
        believe big bit blimey bunch bye call called came certain certainly cheers come comes
        coming cool couple course crap crikey dammit damn dang darn definitely different duh dunno
        eek eh erm essentially exactly example examples fact far feel fine first gee geez get gets
        getting give given gives go goes going golly gone gonna good goodbye gosh got gotta great
        guess guy guys ha hah haha hahaha happen happened happens heck hehe hello hey hi hm hmm
        hooray huh hurray include included includes including interesting jeez kind kinda kinds
        knew know known knows later like literally little lol look looked looking looks lot lots
        made make makes making maybe mean means meant meh mhm mm nah need needed needs new nice
        nope obviously oh ohh ok okay omg oof ooh oop oops oopsie ouch part particular people phew
        please point pretty probably put question questions really right said saw say saying says
        see seem seems seen sense sheesh sorry sort stuff super sure take takes taking talk talked
        talking talks tell thank thanks thing things think thinking thought three time times today
        told took totally tried try trying two ugh uh uhh uhm um umm use used uses using usually
        various wanna want wanted wants way ways welcome well went whew whoa whole whoo whoohoo
        whoop whoops woah woohoo woops wow yay yeah yep yikes yippee yuck yup
    """,
    "fr": """
        accord aïe aller allez allons bah ben bof bon chose choses crois dire dis disais dit dites
        donner écoutez effectivement eh euh évidemment exemple faire fais fait faites fois font
        hein hélas hop justement madame maintenant merci monsieur oh ouais ouf oups parle parler
        pense peux question sais savez simplement va vais veut veux voir vont voulez vraiment zut
    """,
    "de": "ach äh aha ähm hm hoppla huch naja oh oje tja ups",
    "es": "ah ay caramba eh oh uf ups uy",
    "it": "ah ahi beh boh eh ehm oh ops uffa",
    "pt": "ah eh oh opa ops ufa ui",
}


def function_words(language: str) -> list[str]:
    return _FUNCTION_WORDS.get(language, "").split()


def fillers(language: str) -> list[str]:
    return _FILLERS.get(language, "").split()


# --- Words and stems.

# Scripts written without spaces, where overlapping character pairs stand in for words.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_UNSPACED_RUN = regex.compile(f"[{UNSPACED}]+")
_ACCENTS = regex.compile("[\u0300-\u036f]")
_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{N}\p{M}]*")
# A table lookup is several times faster than the pattern, and most text is ASCII.
_ASCII_WORDS = bytes(
    ord(chr(c).lower()) if c < 128 and chr(c).isalnum() else 32 for c in range(256)
)


def _character_pairs(match: regex.Match[str]) -> str:
    run = match[0]
    return f" {' '.join(run[i : i + 2] for i in range(max(1, len(run) - 1)))} "


def words(text: str) -> list[str]:
    """Return lower-case runs of letters and digits, in one Unicode normal form."""
    if text.isascii():
        return text.encode().translate(_ASCII_WORDS).decode().split()
    plain = (
        unicodedata.normalize("NFKC", text).lower().replace("\u00ad", "").replace("i\u0307", "i")
    )
    return _WORD.findall(_UNSPACED_RUN.sub(_character_pairs, plain))


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))


def _folded(word: str, language: str) -> str:
    """Fold case for Greek, whose capitals drop accents, and for Turkish, which has two i's."""
    if language == "el":
        return without_accents(word).replace("ς", "σ")
    return word.replace("ı", "i") if language in ("tr", "az") else word


@cache
def stop_words(language: str) -> frozenset[str]:
    listed = stopwordsiso.stopwords(language)
    return frozenset({*listed, *(_folded(word, language) for word in listed)})


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    try:
        return Stemmer.Stemmer(language, 0).stemWord
    except KeyError:  # Snowball covers some thirty languages; the others keep whole words
        return str


@cache
def grammar_words(language: str) -> frozenset[str]:
    """Return the language's function words if we list them, or else its stop list."""
    return frozenset(function_words(language)) or stop_words(language)


def _term(word: str, language: str, stops: frozenset[str], stem: bool) -> str:
    word = _folded(word, language)
    if len(word) < 2 or word in stops or word.isdigit():
        return ""
    if _UNSPACED_RUN.match(word):
        return "" if all(character in stops for character in word) else word
    return _stemmer(language)(word) if stem else word


def term_of(word: str, language: str, *, stem: bool = True) -> str:
    """Return the term that a word counts as, or "" for a stop word, a number or a lone letter."""
    return _term(word, language, stop_words(language), stem)


@lru_cache(2**16)  # texts that are cut one after another share most of their words
def topic_term_of(word: str, language: str) -> str:
    """Return a word's term for topicseg's own methods, which drop only function words."""
    return _term(word, language, grammar_words(language), stem=True)


def _of_texts(texts: Iterable[str], term: Callable[[str], str]) -> list[list[str]]:
    lookup = cache(term)
    return [list(filter(None, map(lookup, words(text)))) for text in texts]


def terms(texts: Iterable[str], language: str, *, stem: bool = True) -> list[list[str]]:
    """Return the terms of each text, in order."""
    return _of_texts(texts, lambda word: term_of(word, language, stem=stem))


def topic_terms(texts: Iterable[str], language: str) -> list[list[str]]:
    return _of_texts(texts, lambda word: topic_term_of(word, language))


class Tokeniser:
    """Reads each distinct text once, however many documents hold it."""

    def __init__(self, language: str) -> None:
        self.language = language
        term = cache(lambda word: term_of(word, language))
        self.terms = cache(lambda text: list(filter(None, map(term, words(text)))))
