"""Works out the numbers that Word shows before list items and headings, such as "4.2" or "(b)".

The file holds only the rules for them, yet a contract's text refers to its clauses by number.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from string import ascii_lowercase

from topicseg.io.xml import Element, attribute

_ROMAN_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN_TENS = ("", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc")


def _value(element: Element | None, setting: str) -> str:
    return "" if element is None else attribute(element.find(setting), "val") or ""


def _by(name: str, elements: Sequence[Element]) -> dict[str | None, Element]:
    return {attribute(element, name): element for element in elements}


def _written(number: int, form: str) -> str:
    """Write a number in one of Word's forms. A rare form, or a very long list, gets digits."""
    if form.endswith("Letter") and 0 < number < 100:
        rounds, letter = divmod(number - 1, 26)
        text = ascii_lowercase[letter] * (rounds + 1)  # "aa" follows "z"
    elif form.endswith("Roman") and 0 < number < 100:
        text = _ROMAN_TENS[number // 10] + _ROMAN_ONES[number % 10]
    else:
        text = f"{number:02}" if form == "decimalZero" else str(number)
    return text.upper() if form.startswith("upper") else text


class Numbering:
    """Counts the paragraphs of each list. Lists that share a definition count on together."""

    def __init__(self, roots: Sequence[Element]) -> None:
        definitions = [found for root in roots for found in root.iter("abstractNum")]
        self._definitions = _by("abstractNumId", definitions)
        self._named = {_value(found, "styleLink"): found for found in definitions}
        self._lists = _by("numId", [found for root in roots for found in root.iter("num")])
        self._counts = defaultdict[Element, dict[int, int]](dict)  # by definition and level
        self._begun: set[tuple[str, int]] = set()

    def next_number(self, list_id: str, level: int) -> str:
        """Count a paragraph, and return its number as shown. A bullet is no number."""
        own = self._lists.get(list_id)
        definition = self._definitions.get(_value(own, "abstractNumId"))
        if style := _value(definition, "numStyleLink"):
            definition = self._named.get(style)
        if own is None or definition is None:
            return ""
        rules = _by("ilvl", [*definition.iter("lvl"), *own.iter("lvl")])  # the list's own prevail
        rule, counts = rules.get(str(level)), self._counts[definition]

        def start(at: int) -> int:
            return int(_value(rules.get(str(at)), "start") or 0)

        restart = _value(_by("ilvl", own.findall("lvlOverride")).get(str(level)), "startOverride")
        if restart and (list_id, level) not in self._begun:
            counts[level] = int(restart)
        else:
            counts[level] = counts[level] + 1 if level in counts else start(level)
        self._begun.add((list_id, level))
        for deeper in [other for other in counts if other > level]:
            del counts[deeper]

        def shown(place: re.Match[str]) -> str:
            at = int(place[1]) - 1
            is_legal = rule is not None and rule.find("isLgl") is not None  # "2.1" under "II"
            form = _value(rules.get(str(at)), "numFmt")
            return _written(
                counts.get(at, start(at)), "" if is_legal and "Zero" not in form else form
            )

        if _value(rule, "numFmt") in ("bullet", "none"):
            return ""
        return re.sub(r"%([1-9])", shown, _value(rule, "lvlText")[:100]).strip()
