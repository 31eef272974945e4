"""JSON and JSON Lines. It reads records or a speech recogniser's output, and writes results."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

from topicseg.document.content import Content
from topicseg.document.cues import Cue
from topicseg.document.records import TEXT_NAMES, Record, checked_text_key, named
from topicseg.document.timed_records import cues_if_timed, recognised_cues
from topicseg.document.transcript import transcript
from topicseg.errors import TopicsegError
from topicseg.formats.base import File, Format
from topicseg.formats.json.recognisers import WORD_NAMES, cues_of_words, timed_entries, timed_words
from topicseg.formats.plain import record_content
from topicseg.formats.shares import share_records
from topicseg.io.json_lines import json_lines
from topicseg.results import CutText, FoundThemes, Segment, Theme

FORMAT = Format(("json",), ("json", "jsonl", "ndjson", "json3"), r'(\[\s*){0,2}\{\s*"')
_ALWAYS = ("start", "end", "first_unit", "last_unit", "text", "keywords", "title")


def _cues(record: Record, has_text: bool) -> list[Cue]:
    entries = []
    try:
        entries = timed_entries(record)
        if entries and (not has_text or cues_if_timed(entries, None)):
            return recognised_cues(entries)
        words = timed_words(record)
    except (LookupError, TypeError, AttributeError, RecursionError) as error:
        if has_text and not entries:
            return []  # an ordinary record, with a key that a recogniser also uses
        raise TopicsegError(f"It is a recogniser's transcript, but damaged ({error!r}).") from error
    return cues_of_words(words) if not has_text or cues_if_timed(words, None) else []


def _cues_of_all(records: list[Record], field: str | None) -> list[Cue]:
    """Return the cues of a file whose records together are one transcript, or else []."""
    if field or len(records) < 2:
        return cues_if_timed(records, field)
    # Vosk writes a record for each utterance, and one with no words for each silence.
    if all("result" in x or x.get("text") == "" or "partial" in x for x in records):
        return _cues({"results": records}, has_text=True)
    # A bare list of words is read as a recogniser's own list is.
    key = named(records[0], WORD_NAMES)
    are_words = all(isinstance(x := r.get(key or ""), str) and len(x.split()) < 2 for r in records)
    words = _cues({"words": records}, has_text=True) if are_words else []
    return words or cues_if_timed(records, None)


def _text_names(records: list[Record], field: str | None) -> Sequence[str]:
    if field:
        return [field]
    keys = {named(record, TEXT_NAMES) for record in records}
    if len(records) > 1 and len(keys) == 1 and (key := keys.pop()):
        return [checked_text_key(records, key), key]
    return TEXT_NAMES


def read(file: File) -> Iterator[Content]:
    records = list(json_lines(file.text))
    file.refuse_too_many(len(records))
    for _, record in records[:1]:
        match record:
            case {"version": _, "segments": [{"first_unit": _}, *_]} if not file.field:
                raise TopicsegError(
                    "It is topicseg's own output. To use its cuts, give the original file, and "
                    "this one with --toc."
                )
    values: list[Record] = [record for _, record in records]
    if cues := _cues_of_all(values, file.field):
        yield transcript(file.source, cues, file.boilerplate)
        return
    names = _text_names(values, file.field)
    for number, (line, record) in enumerate(records, 1):
        name = file.source if len(records) == 1 else f"{file.source}:{record.get('id', number)}"
        key = named(record, names)
        if not file.field and (cues := _cues(record, bool(key))):
            yield transcript(name, cues, file.boilerplate)
        elif key and isinstance(record[key], str | None):
            yield record_content(name, record, key, file.markdown)
        else:
            has_strings = any(isinstance(value, str) for value in record.values())
            advice = "Name the right one with --field. " if has_strings else ""
            raise TopicsegError(
                f"Line {line} has no text under {file.field or 'text'!r}; its keys are "
                f"{', '.join(record) or 'none'}. {advice}Texts that lie deeper are not read: save "
                "a transcript as SRT or WebVTT, or take a list of records out with jq."
            )


def segment_record(segment: Segment) -> dict[str, Any]:
    """Return a segment's fields, without those that do not apply to it."""
    fields = vars(segment) | {
        "children": [segment_record(child) for child in segment.children],
        "turns": [asdict(turn) for turn in segment.turns],
        "overlap": segment.overlap or None,
    }
    return {
        k: v for k, v in fields.items() if k in _ALWAYS or (v is not None and v not in ([], ()))
    }


def theme_record(theme: Theme) -> dict[str, Any]:
    fields = vars(theme) | {"subthemes": list(map(theme_record, theme.subthemes))}
    return {key: value for key, value in fields.items() if value is not None and value != []}


def json_line(content: dict[str, Any]) -> str:
    """Write one line of JSON, with no character that could break it or act on a terminal."""
    line = json.dumps(content, ensure_ascii=False, default=str)
    return re.sub("[\x7f-\x9f\u2028\u2029]", lambda match: f"\\u{ord(match[0]):04x}", line) + "\n"


def _extras(document: CutText) -> dict[str, Any]:
    set_aside = list(map(asdict, document.set_aside))
    extras = {"fields": dict(document.fields), "note": document.note, "set_aside": set_aside}
    return {key: value for key, value in extras.items() if value}


def write(document: CutText) -> str:
    head = {"version": 1, "source": document.source, "language": document.language}
    return json_line({**head, "segments": list(map(segment_record, document)), **_extras(document)})


def write_themes(found: FoundThemes) -> str:
    def brief(segment: Segment) -> dict[str, Any]:
        kept = segment_record(segment).items()
        return {k: v for k, v in kept if k not in ("text", "keywords", "title")} | {
            "theme": segment.theme
        }

    runs = [
        {"source": d.source, "segments": list(map(brief, d)), **_extras(d)} for d in found.documents
    ]
    themes = list(map(theme_record, found.themes))
    shares = {"by": found.by, "shares": share_records(found)} if found.by is not None else {}
    return json_line({"version": 1, "themes": themes, "documents": runs, **shares})
