"""Where sentences start."""

import regex
import sentencex

# sentencex cuts after these titles, initials and Latin abbreviations, which end no sentence.
_ABBREVIATION = regex.compile(
    r"(?:^|[\s(\[«“\"'’])"
    r"(?:[A-ZÀ-ÞА-Я]\p{M}*|MM|Mmes?|Mlles?|Me|Mgr|Mrs?|Ms|Dr|Pr|Prof|St|Ste|Fig|Eq"
    r"|e\.\s?g|i\.\s?e|E\.g|I\.e|et\s+al|cf|Cf|vs|т\.\s?е|т\.\s?к)\.\s*",
    regex.REVERSE,
)
_ELLIPSIS = regex.compile(r"…[»”\"]?\s+(?=\p{Lu})")
_LETTER = regex.compile(r"\p{L}")


def ends_in_abbreviation(text: str, end: int) -> bool:
    return bool(_ABBREVIATION.match(text, 0, end))


def sentence_starts(paragraph: str, language: str) -> list[int]:
    """The offset of each sentence of one paragraph, 0 first. Line breaks count as spaces."""
    flat = regex.sub(r"\s", " ", paragraph)
    found = {b["start_index"] for b in sentencex.get_sentence_boundaries(language, flat)}
    found.update(match.end() for match in _ELLIPSIS.finditer(flat))
    starts = [0]
    for start in sorted(found):
        while start < len(flat) and flat[start] == " ":
            start += 1
        if (
            _LETTER.search(flat, starts[-1], start)
            and _LETTER.search(flat, start)
            and not ends_in_abbreviation(flat, start)
        ):
            starts.append(start)
    return starts


def split_sentences(text: str, language: str) -> list[str]:
    """The sentences of a text with one paragraph a line, their spacing made plain."""
    sentences = []
    for line in text.split("\n"):
        paragraph = " ".join(line.split())
        if _LETTER.search(paragraph):
            starts = sentence_starts(paragraph, language)
            ends = [*starts[1:], len(paragraph)]
            sentences += [paragraph[a:b].strip() for a, b in zip(starts, ends, strict=True)]
    return sentences
