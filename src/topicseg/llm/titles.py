"""Has a model write titles for segments and names for themes."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from topicseg.llm.request import UnfitAnswer
from topicseg.llm.server import Question, Server, warn_of_faults
from topicseg.llm.windows import room_in, shortened, size_of
from topicseg.text.words import count_words, unwrapped

_LONGEST_TEXT, _EXCERPTS = 4500, 5  # bytes; more would cost time and add little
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
_SAMPLE, _NUMBER = 1000, 10  # the bytes of a subtheme's texts, and of its number
_NAMES_REQUEST = """\
Each numbered line holds texts from one subtheme of the theme above it. Give every subtheme a name \
of two to six words, which tells it from the others of its theme. Answer with one line for each \
number, and nothing else:

number | name"""
_NAME = re.compile(r"\W*(\d{1,9})[\]*\s]*[|:.)\]–-](.*?)[|\s]*")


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

    def questions_for(context: int) -> list[Question]:
        longest = min(_LONGEST_TEXT, room_in(context))
        return [
            Question(shortened(text, longest, _EXCERPTS), _REQUEST, title_in, _EXAMPLES, number)
            for number, text in enumerate(texts)
            if text.strip()
        ]

    answers = server.ask(questions_for, noun)
    warn_of_faults(answers, noun, "texts")
    titles = {answer.place: answer.value for answer in answers}
    return [titles.get(number) for number in range(len(texts))]


def _names_in(answer: str, count: int) -> list[str | None]:
    """Parse the model's list. It must be whole, though a few of its names may be unfit."""
    lines = {int(m[1]): m[2] for m in map(_NAME.fullmatch, answer.splitlines()) if m}
    if lines.keys() != set(range(1, count + 1)):
        raise UnfitAnswer("it did not give one line for each number, in the form: number | name")
    names: list[str | None] = [None] * count
    for number, line in lines.items():
        with suppress(UnfitAnswer):
            names[number - 1] = title_in(line.lstrip(" |"))
    if 2 * names.count(None) >= count:
        raise UnfitAnswer("its names were too long or empty")
    return names


def _opening(text: str, longest: int) -> str:
    return unwrapped(text).encode(errors="replace")[:longest].decode(errors="ignore")


def _name_questions(
    themes: Sequence[tuple[str, Sequence[str]]], context: int
) -> Iterator[Question]:
    """Fill each request with whole themes. A theme with many subthemes shows less of each."""
    room, lines, places = room_in(context), list[str](), list[tuple[int, int]]()

    def question() -> Question:
        read = partial(_names_in, count=len(places))
        return Question("\n".join(lines), _NAMES_REQUEST, read, place=places)

    for theme, (title, texts) in enumerate(themes):
        if not (filled := [part for part, text in enumerate(texts) if text.strip()]):
            continue
        heading = f"Theme: {_opening(title, room // 10)}"
        share = min(_SAMPLE + _NUMBER, (room - size_of(heading)) // len(filled))
        if places and sum(map(size_of, [*lines, heading])) + share * len(filled) > room:
            yield question()
            lines, places = [], []
        lines.append(heading)
        for part in filled:
            places.append((theme, part))
            sample = " / ".join(filter(str.strip, texts[part].splitlines()))
            lines.append(f"[{len(places)}] {_opening(sample, max(share - _NUMBER, _NUMBER))}")
    if places:
        yield question()


def write_subtheme_names(
    server: Server, themes: Sequence[tuple[str, Sequence[str]]]
) -> list[list[str | None]]:
    """Return a name or None for each subtheme. One request serves as many themes as fit in it.

    A theme is its title and a sample of each subtheme: one text a line, the most typical first.
    """
    answers = server.ask(lambda context: list(_name_questions(themes, context)), "lists of names")
    warn_of_faults(answers, "names", "lists of subthemes")
    names: list[list[str | None]] = [[None] * len(texts) for _, texts in themes]
    for answer in answers:
        for (theme, part), name in zip(answer.place, answer.value or (), strict=False):
            names[theme][part] = name
    return names
