"""Lists the reasons for a cut, such as "a heading", which a reader can check in the text."""

from collections.abc import Collection
from itertools import islice

from topicseg.features.naming import Namer
from topicseg.pipeline.segment.analysed import AnalysedText
from topicseg.pipeline.units import LONG_PAUSE

_BLIND = {"even": "the method cuts at even steps", "random": "the method cuts at random"}
_SHOWN_TERMS = 3
_WEAK = 0.25


def _own_words(namer: Namer, span: range, others: range) -> str:
    """List the words that recur in the units of `span` and are in none of the `others`."""
    counts = namer.document_counts(span.start, span.stop)
    own = (term for term, n in counts.most_common() if n > 1 and not namer.is_used(term, others))
    return ", ".join(namer.form(term, span) for term in islice(own, _SHOWN_TERMS))


def reasons_for(
    text: AnalysedText, before: int, cut: int, after: int, unforced: Collection[int]
) -> tuple[str, ...]:
    """Explain a cut between two others. The method makes `unforced` cuts with no maximum size."""
    request, units = text.request, text.units
    if request.toc:
        return ("the table of contents",)
    found, is_forced = [], False
    if request.max_size and cut not in unforced:
        joined = text.context.measure.size(units.edges[before], units.edges[after])
        is_forced = joined > text.context.largest
    if is_forced:
        found.append("the size limit")
    elif request.method in _BLIND:
        return (_BLIND[request.method],)
    if units.at_heading[cut]:
        found.append("a heading")
    if units.pauses[cut] >= LONG_PAUSE / 2:
        found.append(f"a pause of {round(units.silences[cut], 1):g} s")
    if units.at_new_speaker[cut] and request.unit != "turn":
        found.append("a change of speaker")
    if not is_forced or text.strengths[cut] >= _WEAK:
        if ended := _own_words(text.namer, range(before, cut), range(cut, len(units.starts))):
            found.append(f"words not used again: {ended}")
        if begun := _own_words(text.namer, range(cut, after), range(cut)):
            found.append(f"words not used before: {begun}")
    return tuple(found)
