"""Has a model write titles for segments and names for themes."""

import re
from collections.abc import Sequence

from topicseg.chat.server import Question, Server, UnfitAnswer, warn_of_faults
from topicseg.chat.windows import shortened
from topicseg.text.spacing import unwrapped
from topicseg.text.words import count_words

_LONGEST_TEXT, _EXCERPTS = 4500, 5  # bytes; that fits a context of 2,048 tokens
_MOST_WORDS = 12
_JOINERS = "\u200c\u200d"  # they are invisible, and Persian, Sinhala and emoji need them
_REQUEST = "Write a title of two to six words for this text."
_EXAMPLES = (
    (
        "The ferry now leaves at six. In winter it runs twice a day, and tickets are sold aboard.",
        "Ferry timetable",
    ),
    (
        "Our boiler broke again.\nThe radiators stay cold.\nThere is no hot water.",
        "Heating problems",
    ),
)


def tidied(answer: str, most_words: int) -> str:
    """Strip a label such as "Title:", and quotation marks around the answer."""
    text = re.sub(r"(?i)^[#*\s]*(title|name)\**:[*\s]*|^#+ ", "", unwrapped(answer))
    text = re.sub(r"^[*\"“«]+([^*\"“”«»]+)[*\"”»]+\.?$", r"\1", text).strip()
    text = "".join(letter for letter in text if letter.isprintable() or letter in _JOINERS)
    # Scripts without spaces count each character as a word, and need more of them.
    if max(len(text.split()), count_words(text) / 3, len(text) / 12) > most_words:
        raise UnfitAnswer("its answer was too long")
    if not any(map(str.isalnum, text)):
        raise UnfitAnswer("its answer was empty")
    return text


def title_in(answer: str) -> str:
    if len(answer.splitlines()) > 1:
        raise UnfitAnswer("it wrote several lines")
    title = tidied(answer, _MOST_WORDS).removesuffix(".")
    if title in (example for _, example in _EXAMPLES):
        raise UnfitAnswer("it repeated our example")
    return title


def write_titles(server: Server, texts: Sequence[str], noun: str = "titles") -> list[str | None]:
    """Return a title or None for each text. One warning reports all the failures."""
    asked = {number: text for number, text in enumerate(texts) if text.strip()}
    excerpts = (shortened(text, _LONGEST_TEXT, _EXCERPTS) for text in asked.values())
    answers = server.ask([Question(text, _REQUEST, title_in, _EXAMPLES) for text in excerpts], noun)
    warn_of_faults(answers, noun, "texts")
    titles = {number: answer.value for number, answer in zip(asked, answers, strict=True)}
    return [titles.get(number) for number in range(len(texts))]
