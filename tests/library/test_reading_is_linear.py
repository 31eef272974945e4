"""The work to read a text grows with its length, and not with the square of it."""

import re
import signal
from _thread import interrupt_main
from functools import partial
from itertools import count, repeat

import pytest
import regex

from topicseg.formats.inputs.files import read_documents

# Each piece opens a time, a label, a tag or a formula, which the text never completes.
PIECES = (" ", "a ", "1:", "[", "(a) ", "*", "♪", "1/1/11 ", "\n", "A\t", "<a ", "\n$$")
TURNS = "".join(f"0:0{i} {('Ann', 'Bo')[i % 2]}: Yes, it is.\n" for i in range(5))
UNTIMED_TURNS = "Ann: Is it?\nBo: Yes, it is.\n" * 3
SHORT, LONG, MOST_GROWTH = 500, 2000, 6  # four times the length, and 16 times if quadratic


def work_of(function):
    """Count the steps of Python and of both engines for patterns, whatever the machine's speed.

    All three look for signals at fixed numbers of steps. So a signal is kept pending, by a handler
    that counts and raises it again. The handler must run no Python, or it would interrupt itself.
    """
    steps = count()
    count_and_raise = zip(steps, map(interrupt_main, repeat(signal.SIGINT)), strict=False)
    usual = signal.signal(signal.SIGINT, partial(min, key=partial(next, count_and_raise)))
    try:
        interrupt_main()
        function()
    finally:
        signal.signal(signal.SIGINT, lambda *_: None)  # which takes the last pending signal
        signal.signal(signal.SIGINT, usual)
    return next(steps)


def growth(function):
    function(10)  # which imports and compiles what it needs
    return work_of(lambda: function(LONG)) / work_of(lambda: function(SHORT))


@pytest.mark.parametrize(
    "quadratic",
    [
        lambda n: re.search(r"(?:a )+\d", "a " * n),
        lambda n: regex.search(r"(?:a )+\d", "a " * n),
        lambda n: [i for i in range(n // 10) for _ in range(i)],
    ],
)
def test_the_count_shows_quadratic_work(quadratic):
    assert growth(quadratic) > MOST_GROWTH


@pytest.mark.parametrize("piece", PIECES)
def test_four_times_the_text_takes_about_four_times_the_work(tmp_path, piece):
    def read(pieces):
        line = piece * pieces
        for name in ("a.md", "a.txt"):
            for text in (f"{TURNS}x{line}x", f"{TURNS}{line}x", f"{UNTIMED_TURNS}Ann: x{line}x"):
                (tmp_path / name).write_text(text, "utf-8")
                read_documents(str(tmp_path / name))

    assert growth(read) < MOST_GROWTH
