"""Checks that the time to read a line grows with its length, and not with the square of it.

Run it after changing a pattern in a reader: `make long-lines`.
It fails if a line of five times the length takes over 15 times as long.
"""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from topicseg.formats.inputs.files import read_documents

# Each piece opens a time, a speaker's label or a sound label, which the line never completes.
PIECES = (" ", "a ", "1:", "[", "(a) ", "*", "♪", "1/1/11 ", "\n", "A\t")
TURNS = "".join(f"0:0{i} {('Ann', 'Bo')[i % 2]}: Yes, it is.\n" for i in range(5))
UNTIMED_TURNS = "Ann: Is it?\nBo: Yes, it is.\n" * 100
SHORT, LONG, MOST_GROWTH = 20_000, 100_000, 15


def seconds_to_read(line, folder):
    began = time.process_time()
    for name, form in (("a.md", None), ("a.txt", None), ("a.txt", "text")):
        for text in (f"{TURNS}x{line}x", f"{TURNS}{line}x", f"{UNTIMED_TURNS}Ann: x{line}x"):
            (folder / name).write_text(text, "utf-8")
            read_documents(str(folder / name), form=form)
    return time.process_time() - began


def main():
    growths = []
    with TemporaryDirectory() as folder:
        for piece in PIECES:
            short, long = (seconds_to_read(piece * n, Path(folder)) for n in (SHORT, LONG))
            growths.append(long / short)
            print(f"{piece!r:12} {short:6.2f} s {long:6.2f} s {long / short:5.1f} times")
    return int(max(growths) > MOST_GROWTH)


if __name__ == "__main__":
    sys.exit(main())
