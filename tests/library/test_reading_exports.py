"""Surveys, mails, chats and transcripts, as the programs that people use export them."""

import csv
import io
import json
import subprocess
import sys
from email.message import EmailMessage

import pytest
from cli_fixtures import CASES, stamp, vtt
from samples import sentences

import topicseg
from topicseg.core.errors import collected_warnings
from topicseg.document.transcript import clock_origin, seconds
from topicseg.formats.inputs.files import read_documents

NEW = CASES / "b6407b4"
SAID = sentences((6, 6))
NAMES = ["Ada Quill", "Bo Marsh"]
TURNS = [(5 * i, NAMES[i % 2], said) for i, said in enumerate(SAID)]


@pytest.fixture
def load(tmp_path):
    """Return a file's documents and its warnings."""

    def loaded(name, data=None, **options):
        path = NEW / name if data is None else tmp_path / name
        if data is not None:
            path.write_bytes(data if isinstance(data, bytes) else data.encode())
        with collected_warnings() as notes:
            return read_documents(str(path), **options), " ".join(notes)

    return loaded


def table(*rows):
    written = io.StringIO()
    csv.writer(written).writerows(rows)
    return written.getvalue()


def speakers(content):
    return list(dict.fromkeys(turn.speaker for turn in content.turns))


def seen(content):
    return content.masked_text.split()


def chapter_times(name, **options):
    found = topicseg.segment(NEW / name, chapters=True, **options)
    return [line.split()[0] for line in found.format("youtube").splitlines()]


# Tables


def test_the_answers_are_read_when_the_column_with_a_known_name_is_nearly_empty(load):
    found, notes = load("empty-content-column.csv")
    assert len(found) == 18 and all(len(content.text.split()) > 5 for content in found)
    assert "'Content'" in notes and "'What would you change?'" in notes


@pytest.mark.parametrize("cells", [[""], ["Video", "Blog post"], ["See the file", "", "", ""]])
def test_a_known_name_gives_way_to_the_running_text(load, cells):
    rows = [{"Body": cells[i % len(cells)], "Remark": said} for i, said in enumerate(SAID)]
    as_csv = table(rows[0], *(row.values() for row in rows))
    for name, data in (("a.csv", as_csv), ("a.json", json.dumps(rows))):
        found, notes = load(name, data)
        assert [content.text for content in found] == SAID and "'Body'" in notes
        assert load(name, data, field="Body")[0][0].text == cells[0]


def test_a_few_comments_beside_stock_text_are_still_the_text(load):
    about = "A jar of honey from the hives on the hill"
    rows = ([about, said if i < 3 else ""] for i, said in enumerate(SAID))
    found, notes = load("a.csv", table(["product", "message"], *rows))
    assert found[0].text == SAID[0] and not notes


def test_a_column_named_text_is_read_however_empty_with_a_warning(load):
    rows = ([said, "" if i else "Fine"] for i, said in enumerate(SAID))
    found, notes = load("a.csv", table(["question", "text"], *rows))
    assert found[0].text == "Fine" and "'question'" in notes


def test_a_header_alone_gives_no_document(load):
    assert load("a.csv", "id,content\n") == ([], "")


def test_a_long_address_is_not_the_longest_text(load):
    rows = ([f"https://example.org/{'x' * 200}/{i}", said] for i, said in enumerate(SAID))
    assert [content.text for content in load("a.csv", table(["Link", "Note"], *rows))[0]] == SAID


ASKED = "What should we do first?"
IMPORT_ID = '{"ImportId":"QID2_TEXT"}'
SURVEYS = {  # the header rows, and a row of answers
    "SurveyMonkey": (
        [
            ["Respondent ID", "Start Date", "Email Address", ASKED, "Age"],
            ["", "", "", "Open-Ended Response", "Response"],
        ],
        ["1180{n}", "03/0{odd}/2024 10:15:00 AM", "", "{said}", "{band}"],
    ),
    "SurveyMonkey, with no ids": ([[ASKED], ["Open-Ended Response"]], ["{said}"]),
    "SurveyMonkey, in French": (
        [["ID", "Que faire ?", "Lieu", ""], ["", "Réponse ouverte", "Ville", "Campagne"]],
        ["1180{n}", "{said}", "Ville", ""],
    ),
    "SurveyMonkey, with numbers as options": (
        [["ID", ASKED, "Age", "", ""], ["", "Open-Ended Response", "18-24", "25-34", "35-44"]],
        ["1180{n}", "{said}", "{young}", "", ""],
    ),
    "Typeform, whose ticks repeat their header": ([["18-24", "Text"]], ["{young}", "{said}"]),
    "Qualtrics, two rows": (
        [["ResponseId", "Q2"], ["Response ID", "Please tell us what went wrong with your order."]],
        ["R_1kX{n}aB", "{said}"],
    ),
    "Qualtrics, legacy": ([["V1", "Q2"], ["ResponseID", ASKED]], ["R_1kX{n}aB", "{said}"]),
    "Qualtrics, with gaps": (
        [["Q1", "Q2"], ["How old are you?", ASKED], [IMPORT_ID, IMPORT_ID]],
        ["{gap}", "{said}"],
    ),
    "Qualtrics, one column": ([["Q2"], ["Tell us more."], [IMPORT_ID]], ["{said}"]),
    "codes above questions": ([["Q1", "Q2"], ["Your age?", ASKED]], ["{band}", "{said}"]),
    "one row of questions": ([["Where do you live?", ASKED]], ["{band}", "{said}"]),
}


@pytest.mark.parametrize("name", SURVEYS)
def test_a_survey_has_its_answers_under_its_own_header(load, name):
    headers, answer = SURVEYS[name]
    values = (
        {"n": n, "odd": n % 2 + 1, "band": ("Old", "Young")[n % 2], "gap": n % 3 or "", "said": x}
        | {"young": "" if n % 2 else "18-24"}
        for n, x in enumerate(SAID)
    )
    found, _ = load("a.csv", table(*headers, *([c.format(**v) for c in answer] for v in values)))
    assert [content.text for content in found] == SAID
    assert [name for _, name in found[0].dialect.names] == headers[0]
    assert list(map(list, found[0].dialect.further_headers)) == headers[1:]


def test_both_header_rows_come_back_with_no_theme(run):
    given = (NEW / "two-header-survey.csv").read_text()
    rows = list(csv.reader(io.StringIO(run("themes a.csv -f rows", {"a.csv": given}).stdout)))
    assert [row[:4] for row in rows] == list(csv.reader(io.StringIO(given)))
    assert [bool(row[4]) for row in rows[1:]] == [False] + [True] * 18


@pytest.mark.parametrize(
    "first",
    [["", "", "Fine"], ["7", "unknown", "Why?"], ["7", "twelve", "Response"], ["", "", "Why not?"]],
)
def test_an_odd_first_answer_is_no_header(load, first):
    rows = ([n, 20 + n, said] for n, said in enumerate(SAID))
    found, _ = load("a.csv", table(["id", "age", "text"], first, *rows))
    assert len(found) == 13


def test_a_long_field_is_read_and_the_hosts_limit_stays(load):
    before, text = csv.field_size_limit(), "word " * 30_000
    assert load("a.csv", table(["id", "text"], [1, text]))[0][0].text == text
    assert csv.field_size_limit() == before
    probe = "import csv, topicseg.formats.csv; assert csv.field_size_limit() == 131072"
    subprocess.run([sys.executable, "-c", probe], check=True)


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("Speaker Name,Start Time,End Time,Text", "{who},{a};00,{b};00,{said}"),
        ("Sprechername,Startzeit,Endzeit,Text", "{who},{a}:00,{b}:00,{said}"),
        ("In,Out,Duration,Text,Speaker,Status", "{a},{b},00:00:05,{said},{who},verified"),
        ("#,TC In,TC Out,Character,Dialogue", "{t},{a}:00,{b}:00,{who},{said}"),
        ("Timestamp,Name,Transcript", "{a},{who},{said}"),
        ("Start (s),End (s),Text,Who,Mood", "{t},{end},{said},{who},{mood}"),
        ("startTime,endTime,speakerName,text", "{t},{end},{who},{said}"),
    ],
)
def test_an_editors_table_has_its_times_and_speakers(load, header, row):
    values = (
        {"t": t, "end": t + 5, "a": stamp(t)[:8], "b": stamp(t + 5)[:8], "who": who, "said": said}
        for t, who, said in TURNS
    )
    rows = (row.format(**v, mood=("Glad", "Sad")[v["t"] % 2]) for v in values)
    (content,), notes = load("a.csv", "\n".join([header, *rows]))
    assert content.text.splitlines() == SAID and speakers(content) == NAMES and not notes
    assert [times.start for times in content.times] == [t for t, _, _ in TURNS]


def test_a_transcripts_other_columns_are_no_speakers_and_their_prose_is_set_aside(load):
    rows = ([t, t + 5, said, ("Glad", "Sad")[t % 2], "Check this name"] for t, _, said in TURNS)
    (content,), _ = load("a.csv", table(["start", "end", "text", "Mood", "Note"], *rows))
    assert not content.turns and content.set_aside[0].text.count("Check this name") == 12


@pytest.mark.parametrize("clock", ["09:{:02}", "09:{:02}:00"])
def test_a_log_of_calls_is_no_transcript(load, clock):
    rows = ([clock.format(t), clock.format(t + 3), who, said] for t, who, said in TURNS)
    assert len(load("a.csv", table(["Opened", "Closed", "Agent", "Text"], *rows))[0]) == 12


# Mail


def test_the_text_after_a_picture_is_read(load):
    (content,), notes = load("two-parts.eml")
    assert content.text == "Plan\n\nHere is the chart.\n\nSo we cancel the launch on Friday."
    assert not notes


def mail(text, subtype="plain"):
    message = EmailMessage()
    message.set_content(text, subtype)
    return message


def test_every_shown_part_is_read_once_and_every_file_is_named(load):
    message, forwarded = mail("First."), mail("Third.")
    forwarded["Subject"] = "Older"
    message.add_alternative("<p>First.</p>", "html")
    message.add_attachment(b"1", "application", "pdf", filename="a.pdf", disposition="inline")
    message.add_attachment("<p>Second.</p>", "html", disposition="inline")
    message.add_attachment(forwarded, disposition="inline")
    message.add_attachment("Not shown.", filename="b.txt")
    (content,), notes = load("a.eml", message.as_bytes())
    assert content.text.split() == ["First.", "Second.", "Older", "Third."]
    assert "not read: a.pdf, b.txt" in notes


@pytest.mark.parametrize("stub", ["", "View this message in your browser."])
def test_a_plain_version_that_only_stands_in_gives_way(load, stub):
    message = mail(stub)
    message.add_alternative(f"<p>{' '.join(SAID)}</p>", "html")
    assert load("a.eml", message.as_bytes())[0][0].text == " ".join(SAID)


def test_a_bounce_and_a_mail_that_lost_its_boundary_keep_their_words(load):
    report = "Content-Type: message/delivery-status\n\nAction: failed\n\nStatus: 5.0.0"
    body = f"--B\n\nIt was not delivered.\n--B\n{report}\n--B--\n"
    for boundary in ("B", "other"):
        data = f"Content-Type: multipart/report; boundary={boundary}\n\n{body}"
        assert "It was not delivered." in load("a.eml", data)[0][0].text


def test_a_stray_byte_is_replaced_with_a_warning(load):
    (content,), notes = load("stray-byte.txt", encoding="utf-8")
    assert content.text.count("\ufffd") == 1 and "crème brûlée" in content.text
    assert "not valid utf-8" in notes and "line 1" in notes
    data = mail("Café, it?s").as_bytes().replace(b"it?s", b"it\x92s")
    assert load("a.eml", data)[0][0].text.strip() == "Café, it\ufffds"


# Times


def test_chapters_count_from_the_start_of_an_editors_timeline():
    assert chapter_times("editor-hour.srt") == ["00:00", "01:01", "01:37"]


@pytest.mark.parametrize(
    ("first", "origin"),
    [
        ("00:20:00", "0:00"),
        ("01:02:10:12", "01:00:00"),
        ("10:00:25", "10:00:00"),
        ("10:01:30,040", "10:00:00"),
        ("10:02:03", "10:02:03"),
        ("14:00:25", "14:00:25"),
        ("01:45:00", "01:45:00"),
    ],
)
def test_a_timeline_is_told_from_a_time_of_day(first, origin):
    assert clock_origin(seconds(first)) == seconds(origin)


@pytest.mark.parametrize("name", ["linked-times.txt", "at-times.docx"])
def test_linked_and_marked_times_give_chapters_and_speakers(load, name):
    assert len(chapter_times(name, segments=3)) == 3
    assert len(speakers(load(name)[0][0])) == 2


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
@pytest.mark.parametrize(
    "turn",
    [
        "@{at} - {who}\n{said}",
        "{at} - {who}\n  {said}",
        "{at} | {who}\n{said}",
        "[00:0{at}.120] - {who}\n{said}",
        "00:0{at} {who}\n{said}",
        "[@{at}](https://example.org/v?t=1) - **{who}**\n{said}",
        "[{at}](https://example.org/v?t=1) {who}: {said}",
        "**{who}** ({at}): {said}",
        "{who} - 0{at}\n{said}",
        "{who} | 0{at}\n{said}",
        "{who}\xa0\xa0{at}\n{said}",
        "{who}: (0{at})\n{said}",
        "{who}: [00:0{at}] {said}",
        "{at} - {until}\n{who}\n{said}",
        "00;0{code};00 - 00;0{code};29\n{who}\n{said}",
    ],
)
def test_each_tools_layout_gives_times_and_speakers(load, turn, name):
    clocks = [f"{t // 60}:{t % 60:02}" for t in range(0, 65, 5)]
    turns = (
        turn.format(at=at, until=until, code=at.replace(":", ";"), who=who, said=said)
        for at, until, (_, who, said) in zip(clocks, clocks[1:], TURNS, strict=False)
    )
    (content,), notes = load(name, "\n\n".join(turns))
    assert speakers(content) == NAMES and seen(content) == " ".join(SAID).split() and not notes
    assert [int(times.start) for times in content.times] == [t for t, _, _ in TURNS]


# Repeats and notices


@pytest.mark.filterwarnings("ignore:.*Set aside")
def test_a_recognisers_loop_is_no_chapter(load):
    assert chapter_times("whisper-loop.srt") == ["00:00", "00:36", "02:36"]
    assert load("whisper-loop.srt")[0][0].set_aside[0].text.count("Thanks for watching") == 14
    assert load("whisper-loop.srt", keep_all=True)[0][0].masked_text.count("Thanks") == 14


@pytest.mark.parametrize(
    ("loop", "is_seen"),
    [
        (["Thank you so much."] * 40, False),
        (["Please subscribe.", "See you soon."] * 6, False),
        (["and then " * 30], False),
        (["you"] * 20, False),
        (["No, no."] * 3, True),
    ],
)
def test_a_loop_is_unseen_and_not_lost(load, loop, is_seen):
    (content,), _ = load("a.vtt", vtt([*SAID[:6], *loop, *SAID[6:]]))
    assert seen(content) == " ".join([*SAID[:6], *loop * is_seen, *SAID[6:]]).split()
    kept = " ".join([content.text, *(part.text for part in content.set_aside)])
    assert sorted(kept.split()) == sorted(" ".join([*SAID, *loop]).split())


def test_a_loop_within_a_cue_and_a_vote_stay_in_the_text(load):
    votes = [f"<v Member {n}>Aye." for n in range(20)]
    (content,), _ = load("a.vtt", vtt([*SAID, "Well, " + "and then " * 30 + "rain.", *votes]))
    assert not content.set_aside and len(content.turns) == 20
    assert seen(content)[-2:] == ["Well,", "rain."]


def test_a_loop_in_a_recognisers_plain_text_is_unseen(load):
    (content,), _ = load("a.txt", "\n".join([*SAID, *["Thanks for watching."] * 14]))
    assert seen(content) == " ".join(SAID).split()


def test_a_groups_notices_and_a_poll_name_nothing(load):
    assert not {"Mara", "Mara:", "Osei:", "POLL:"} & set(seen(load("group-notices.txt")[0][0]))
    found = topicseg.segment(NEW / "group-notices.txt")
    assert len(found) == 3 and {x for part in found for x in part.speakers} == {"Mara", "Osei"}
    assert not {"group", "option", "poll"} & {word for part in found for word in part.keywords}


@pytest.mark.parametrize("stamped", ["[03.05.24, 09:00:10] {}", "5/3/24, 9:00\u202fAM - {}"])
@pytest.mark.parametrize(
    "notice",
    [
        "Ada Quill hat Cy hinzugefügt",
        "Bo Marsh changed the subject to “Fair: the stalls”",
        "Village News: \u200eMessages and calls are end-to-end encrypted.",
        "Bo Marsh: This message was deleted",
        "Bo Marsh: image omitted",
        "Bo Marsh: IMG-20240503-WA0001.jpg (file attached)",
        "Bo Marsh: UMFRAGE:\nOPTION: Montag (2 Stimmen)\nOPTION: Freitag (1 Stimme)",
    ],
)
def test_a_chats_notice_is_unseen_and_has_no_speaker(load, stamped, notice):
    lines = [f"{who}: {said}" for _, who, said in TURNS]
    text = "\r\n".join(map(stamped.format, [*lines[:4], notice, notice, *lines[4:]]))
    (content,), _ = load("a.txt", text)
    assert content.text == text and speakers(content) == NAMES
    assert seen(content) == " ".join(SAID).split()


def test_a_label_within_a_message_is_no_speaker_and_stays_seen(load):
    lines = (f"[03.05.24, 09:00:10] {who}: Agenda\nVenue: {said}" for _, who, said in TURNS)
    (content,), _ = load("a.txt", "\n".join(lines))
    assert speakers(content) == NAMES and seen(content).count("Venue:") == 12


def test_slacks_notices_and_mentions_shape_no_theme():
    with collected_warnings():
        found = topicseg.themes(NEW / "slack-day.json")
    words = " ".join(word for theme in found.themes for word in (theme.title, *theme.keywords))
    assert len(found.themes) == 3 and not any(x in words.lower() for x in ("channel", "u04"))
    assert "has joined the channel" in found.documents[0][0].text


@pytest.mark.parametrize(
    ("kind", "is_seen"),
    [
        ({"type": "message", "subtype": "channel_purpose"}, False),
        ({"type": "GuildMemberJoin"}, False),
        ({"messageType": "systemEventMessage"}, False),
        ({"type": "message", "subtype": "thread_broadcast"}, True),
        ({"subtype": "group_booking"}, True),
    ],
)
def test_a_record_says_whether_it_is_a_notice(load, kind, is_seen):
    (content,), _ = load("a.json", json.dumps({**kind, "text": SAID[0]}))
    assert content.text == SAID[0] and bool(seen(content)) == is_seen
