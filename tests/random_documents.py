"""Seeded random documents, and independent writers for each format. No word occurs twice."""

import csv
import html
import io
import json
import random
from itertools import count
from typing import NamedTuple

from cli_fixtures import stamp

KINDS = ("heading", "paragraph", "paragraph", "list", "table", "code", "quotation")
SYLLABLES = [a + b for a in "bdfklmnprstv" for b in "aeioué"]


class Block(NamedTuple):
    kind: str
    rows: list[list[str]]  # of cells; only a table has more than one in a row

    @property
    def lines(self):
        return [" ".join(row) for row in self.rows]


def random_blocks(seed):
    rng, numbers = random.Random(seed), count(1000)

    def words(most):
        made = ("".join(rng.choices(SYLLABLES, k=2)) for _ in range(rng.randint(1, most)))
        return " ".join(f"{word}{next(numbers)}" for word in made)

    def block(kind):
        if kind == "table":
            width = rng.randint(2, 4)
            return Block(
                kind, [[words(1) for _ in range(width)] for _ in range(rng.randint(1, 50))]
            )
        height = rng.randint(1, 5) if kind in ("list", "code") else 1
        return Block(kind, [[words(80 if kind == "paragraph" else 5)] for _ in range(height)])

    return [block(kind) for kind in rng.choices(KINDS, k=rng.randint(1, 25))]


def _markup(blocks, rng):
    def inline(text):
        tags = ["b", "em", "span", "a", "abbr", "mark", "label", "made-up"]
        return " ".join(
            f"{word[:2]}<{(tag := rng.choice(tags))}>{word[2:]}</{tag}>" for word in text.split()
        )

    def cell(text):
        return rng.choice(["<td>{}</td>", "<th>{}</th>", "<td><p>{}</p></td>"]).format(inline(text))

    def element(block):
        if block.kind == "table":
            rows = (f"<tr>{''.join(map(cell, row))}</tr>" for row in block.rows)
            return f"<table>{''.join(rows)}</table>"
        if block.kind == "list":
            return f"<ul>{''.join(f'<li>{inline(line)}</li>' for line in block.lines)}</ul>"
        tag = {"heading": "h2", "code": "pre", "quotation": "blockquote"}.get(block.kind, "p")
        return f"<{tag}>{'<br/>'.join(map(inline, block.lines))}</{tag}>"

    holders = ["div", "section", "details", "figure", "form", "aside", "nav", "footer", "article"]
    marks = ["", "", "", ' class="menu"', ' id="cookie"', ' hidden=""', ' role="main"']
    return "".join(
        f"<{(tag := rng.choice(holders))}{rng.choice(marks)}>{element(block)}</{tag}>"
        for block in blocks
    )


def write_html(blocks, path, rng):
    path.write_text(f"<!doctype html><body>{_markup(blocks, rng)}", "utf-8")


def write_epub(blocks, path, rng):
    from ebooklib import epub

    book = epub.EpubBook()
    for first in range(0, len(blocks), 5):
        content = _markup(blocks[first : first + 5], rng)
        book.spine.append(book.add_item(epub.EpubHtml(file_name=f"{first}.xhtml", content=content)))
    book.add_item(epub.EpubNcx())
    epub.write_epub(path, book)


def write_docx(blocks, path, rng):
    import docx

    document = docx.Document()
    styles = {"heading": "Heading 2", "list": "List Bullet", "quotation": "Quote"}
    for block in blocks:
        if block.kind == "table":
            table = document.add_table(0, len(block.rows[0]))
            for row in block.rows:
                for cell, text in zip(table.add_row().cells, row, strict=True):
                    cell.text = text
            continue
        paragraph = document.add_paragraph(style=styles.get(block.kind))
        for word in " ".join(block.lines).split():
            paragraph.add_run(word[:2]).bold = True
            paragraph.add_run(word[2:] + rng.choice("    \t\n"))
    document.save(path)


def write_pdf(blocks, path, rng):
    from reportlab import platypus
    from reportlab.lib.styles import getSampleStyleSheet

    styles, story = getSampleStyleSheet(), []
    for block in blocks:
        style = styles[{"heading": "Heading1", "code": "Code"}.get(block.kind, "Normal")]
        if block.kind == "table":
            story.append(platypus.Table(block.rows))
        else:
            story += [platypus.Paragraph(line, style) for line in block.lines]
        story.append(platypus.Spacer(1, rng.choice([0, 6, 30, 90])))
    platypus.SimpleDocTemplate(str(path), pagesize=(595, rng.choice([300, 842]))).build(story)


def _lines(blocks):
    return [line for block in blocks for line in block.lines]


def write_md(blocks, path, _):
    openings = {"heading": "## ", "list": "- ", "quotation": "> ", "code": "    ", "table": "| "}
    texts = (
        "\n".join(openings.get(block.kind, "") + " | ".join(row) for row in block.rows)
        for block in blocks
    )
    path.write_text("\n\n".join(texts), "utf-8")


def write_vtt(blocks, path, rng):
    cues = (
        f"{stamp(i)} --> {stamp(i + 1)}\n" + html.escape(line.replace(" ", rng.choice(" \n"), 1))
        for i, line in enumerate(_lines(blocks))
    )
    path.write_text("\n\n".join(["WEBVTT", *cues]), "utf-8")


def write_json(blocks, path, _):
    words = " ".join(_lines(blocks)).split()
    timed = [{"text": x, "start": 400 * i, "end": 400 * i + 350} for i, x in enumerate(words)]
    path.write_text(json.dumps({"text": " ".join(words), "words": timed}), "utf-8")


def write_csv(blocks, path, rng):
    table = io.StringIO()
    rows = enumerate("\n".join(block.lines) for block in blocks)
    csv.writer(table, delimiter=rng.choice(",;\t")).writerows([("id", "text"), *rows])
    path.write_bytes(table.getvalue().encode())


WRITERS = {
    "html": write_html,
    "epub": write_epub,
    "docx": write_docx,
    "pdf": write_pdf,
    "md": write_md,
    "vtt": write_vtt,
    "json": write_json,
    "csv": write_csv,
}
