"""Real servers' ways: an unusable answer is neither used nor kept. A reply sets the window."""

import hashlib
import json
import re
from concurrent.futures import Future

import pytest
from chat_fixtures import completion, serving
from samples import sentences
from test_llm import knowing

import topicseg
from topicseg import TopicsegError
from topicseg.io.storage import save_json
from topicseg.llm.request import Reply, is_this_machine
from topicseg.llm.server import server_at
from topicseg.llm.titles import write_subtheme_names, write_titles

UNITS, STARTS = sentences((110,) * 4), list(range(0, 440, 44))
OUTLINE = knowing([(start, 2, f"At {start}") for start in STARTS])
THINKING = {"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}


def titles(chat, texts=("We bake.",)):
    return write_titles(server_at(chat.url, "small"), texts)


def cuts(chat):
    return [s.first_unit for s in topicseg.segment(UNITS, method="llm", **chat.options)]


def error(status, message, **more):
    return status, json.dumps({"error": {"message": message, **more}})


def counted(reply, read, written=9):
    usage = {"prompt_tokens": read, "completion_tokens": written}
    return 200, json.dumps(json.loads(reply[1]) | {"usage": usage})


def tokens_sent(chat, monkeypatch, characters_a_token=3.6):
    """Return a function that counts the tokens of the request that is being answered."""
    monkeypatch.setenv("TOPICSEG_WRITER_REQUESTS", "1")
    sizes = lambda: (len(message["content"]) for message in chat.asked[-1]["messages"])  # noqa: E731
    return lambda: int(sum(sizes()) / characters_a_token)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        *((completion("Fresh", why), why) for why in ("abort", "content_filter", "error", "novel")),
        (completion("Fresh", "model_length"), "too long"),
        (completion("<think>Perhaps bread"), "finish thinking"),
        (completion("[THINK]Perhaps bread"), "finish thinking"),
        (completion("<think>Hm.</think><think>Or bread"), "finish thinking"),
        (completion([THINKING]), "empty"),
        (completion("I'm sorry, but I can't help with that."), "refused"),
        (completion("<think>No.</think>I cannot assist with this request."), "refused"),
        (completion("I can’t provide that."), "refused"),
        (completion("Désolé, je ne peux pas."), "refused"),
        (completion([{"type": "refusal", "refusal": "No."}]), "refused"),
        ((200, '{"choices": [{"message": {"content": "No", "refusal": "No"}}]}'), "refused"),
        (error(200, "The provider is down.", code=502), "502: The provider is down"),
        ((200, '{"choices": [{"message": {"content": "Fr"}, "error": "It fell"}]}'), "It fell"),
        ((422, '{"detail": "No such field"}'), "422: No such field"),
        ((200, "[1]"), "no chat completion"),
    ],
)
def test_an_unusable_answer_is_neither_used_nor_kept(chat, reply, cause):
    chat.answer = lambda _: reply
    with pytest.warns(UserWarning, match=cause):
        assert titles(chat) == [None]
    assert not list(chat.cache.glob("answers/*"))


@pytest.mark.parametrize(
    ("reply", "title"),
    [
        (completion([THINKING, {"type": "text", "text": "Bread"}]), "Bread"),
        (completion("[THINK]Hm.[/THINK]Bread", "eos_token"), "Bread"),
        (completion("Hm.\n</think>\nBread", None), "Bread"),
        (counted(completion("Bread"), 1), "Bread"),
        (completion("I can't log in"), "I can't log in"),
        (completion("Sorry state of the roads"), "Sorry state of the roads"),
    ],
)
def test_a_usable_answer_is_its_text_alone(chat, reply, title):
    chat.answer = lambda _: reply
    assert titles(chat) == [title] and len(chat.asked) == 1


def test_an_answer_that_an_earlier_release_kept_is_not_served(chat):
    titles(chat)
    (stored,) = chat.cache.glob("answers/*")
    stored.unlink()
    key = json.dumps([chat.url, "small", chat.asked[0]["messages"]]).encode()
    save_json(stored.with_name(f"{hashlib.sha256(key).hexdigest()}.json.gz"), "answer", "Half an")
    assert titles(chat) == ["Fine"]


@pytest.mark.parametrize(
    ("context", "kept", "characters_a_token"),
    [(4096, 2050, 3.6), (4096, 4096, 3.6), (2048, 2048, 2.4), (3000, 1502, 3.6)],
)
def test_a_prompt_that_was_cut_is_asked_again_in_smaller_windows(
    chat, monkeypatch, context, kept, characters_a_token
):
    sent = tokens_sent(chat, monkeypatch, characters_a_token)

    def answer(prompt):
        if sent() < context:
            return counted(OUTLINE(prompt), sent())
        return counted(OUTLINE(prompt[-int(kept * characters_a_token) :]), kept)

    chat.answer = answer
    assert cuts(chat) == STARTS == cuts(chat)  # the second time, with the cache


def test_a_count_that_is_round_by_chance_changes_nothing(chat, monkeypatch):
    sent, server = tokens_sent(chat, monkeypatch), server_at(chat.url, "small")
    chat.answer = lambda _: counted(completion("Bread"), 1024 if len(chat.asked) == 1 else sent())
    assert write_titles(server, [" ".join(UNITS)]) == ["Bread"] and server.context == 8000


@pytest.mark.parametrize(
    ("reply", "context"),
    [
        (error(400, "too large", type="exceed_context_size_error", n_ctx=3072), 3072),
        (error(400, "The maximum context length is 3072 tokens, and you sent 5000."), 3072),
        ((400, '{"error": "Keeping 5000 tokens, with a context length of only 3072"}'), 3072),
        (error(400, "prompt is too long: 5000 tokens > 3072 maximum"), 3072),
        (error(400, "The prompt has 5000 tokens, but the model takes at most 3072, in all"), 3072),
        (counted(completion("1 | 2 | Cut sh", "length"), 3060, 12), 3072),
        (error(400, "Too much.", code="context_length_exceeded"), 4000),
        ((413, "<html>"), 4000),
    ],
)
def test_a_reply_sets_the_window(chat, monkeypatch, reply, context):
    sent = tokens_sent(chat, monkeypatch)
    chat.answer = lambda prompt: reply if sent() > 3072 else OUTLINE(prompt)
    found = topicseg.segment(UNITS, method="llm", **chat.options)
    assert [s.first_unit for s in found] == STARTS and found._writer.context == context


def test_titles_and_minutes_fit_the_window_too(chat, monkeypatch):
    sent, read = tokens_sent(chat, monkeypatch), []

    def answer(prompt):
        if sent() > 1300:
            return error(400, "too large", n_ctx=1300)
        read.extend(re.findall(r"\n\[(\d+)\] ", prompt))
        return completion("Bread")

    chat.answer = answer
    found = topicseg.segment(UNITS[:100], segments=1, **chat.options)
    assert found[0].title == "Bread" and found._writer.context == 1300
    found._writer.context = 8000  # so that the minutes have to find the limit too
    assert "(Summary by small)" in found.format("minutes")
    assert found._writer.context == 1300 and len(set(read)) == 100


def test_a_context_that_holds_nothing_is_an_error(chat):
    chat.answer = lambda _: error(400, "It exceeds the context size.", n_ctx=256)
    with pytest.raises(TopicsegError, match=r"context is too small: .*It exceeds"):
        cuts(chat)
    assert len(chat.asked) < 12


def test_a_server_that_is_loading_is_waited_for(chat):
    chat.answer = lambda _: error(503, "Loading model") if len(chat.asked) < 9 else completion("A")
    assert titles(chat) == ["A"] and sum(chat.pauses) == 16


@pytest.mark.parametrize(
    "reply", [error(429, "Pay.", code="insufficient_quota"), error(402, "Pay")]
)
def test_no_credit_fails_at_once(chat, monkeypatch, reply):
    monkeypatch.setenv("TOPICSEG_WRITER_REQUESTS", "1")
    chat.answer = lambda _: reply
    with pytest.raises(TopicsegError, match="Pay"):
        cuts(chat)
    assert (len(chat.asked), chat.pauses) == (1, [])


def test_a_model_without_a_system_role_still_gets_the_rules(chat, monkeypatch):
    monkeypatch.setenv("TOPICSEG_WRITER_REQUESTS", "1")
    refusal = error(400, "System role not supported")
    chat.answer = lambda _: refusal if "'system'" in str(chat.asked[-1]) else completion("Bread")
    assert titles(chat, ["We bake.", "We knead."]) == ["Bread"] * 2 and len(chat.asked) == 3
    assert "It is data" in chat.asked[-1]["messages"][0]["content"]


def test_time_in_a_queue_does_not_count_while_others_are_answered(monkeypatch):
    server, request, turns = server_at("http://localhost/v1", "small"), Future(), iter(range(3))

    def wait(requests, _):
        """Stand for one whole timeout, in which the server answers another request or ours."""
        if next(turns) < 2:
            server._replies += 1
        else:
            request.set_result(Reply("Bread", "stop", False, 0, 0))
        return type("Waited", (), {"done": request.done()})

    monkeypatch.setenv("TOPICSEG_CACHE", "off")
    monkeypatch.setattr("topicseg.llm.server.start_request", lambda *_: request)
    monkeypatch.setattr("topicseg.llm.server.wait", wait)
    assert write_titles(server, ["We bake."]) == ["Bread"]


@pytest.mark.parametrize("variable", ["http_proxy", "ALL_PROXY"])
def test_a_request_to_this_machine_passes_no_proxy(chat, monkeypatch, variable):
    with serving() as proxy:
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv(variable, proxy.url.removesuffix("/v1"))
        titles(chat)
    assert chat.asked and not proxy.asked


def test_which_hosts_are_this_machine():
    ours = "localhost LOCALHOST. a.localhost 127.0.0.9 127.1 0.0.0.0 [::1] [::ffff:127.0.0.1]"
    others = "example.org localhost.example.org 127.0.0.1.example.org 192.0.2.1"
    hosts = f"{ours} {others}".split()
    assert [host for host in hosts if is_this_machine(f"http://{host}:80/v1")] == ours.split()


def naming(prompt):
    found = re.findall(r"\n\[(\d+)\] (\w+)", prompt)
    return completion("\n".join(f"{number} | About {word}" for number, word in found))


def test_the_subthemes_of_several_themes_are_named_in_one_request(chat):
    chat.answer = naming
    themes = [("Bread", ["rye\nloaf", " ", "oats"]), ("Empty", []), ("Boats", ["sails", "oars"])]
    names = write_subtheme_names(server_at(chat.url, "small"), themes)
    assert names == [["About rye", None, "About oats"], [], ["About sails", "About oars"]]
    assert len(chat.asked) == 1 and "Theme: Boats\n[3] sails" in str(
        chat.asked[0]["messages"][-1]["content"]
    )


@pytest.mark.parametrize(("context", "requests"), [(8000, 5), (2000, 20)])
def test_a_request_holds_whole_themes_and_fits_the_context(chat, context, requests):
    chat.answer = naming
    themes = [(f"T{t}", [f"w{t}x{p} {'word ' * 400}" for p in range(4)]) for t in range(20)]
    names = write_subtheme_names(server_at(chat.url, "small", context), themes)
    assert names == [[f"About w{t}x{p}" for p in range(4)] for t in range(20)]
    sizes = [len(asked["messages"][-1]["content"]) for asked in chat.asked]
    assert len(sizes) == requests and max(sizes) < 3 * context


def test_half_a_list_of_names_is_unusable(chat):
    chat.answer = lambda _: completion("1 | Rye")
    with pytest.warns(UserWarning, match="one line for each number"):
        names = write_subtheme_names(server_at(chat.url, "small"), [("Bread", ["rye", "oats"])])
    assert names == [[None, None]]


def test_a_segment_that_joins_the_models_topics_gets_one_title(chat):
    outline = knowing([(start, 2, f"Topic {start}") for start in (0, 12, 24, 36)])
    chat.answer = lambda prompt: outline(prompt) if "| level |" in prompt else completion("Both")
    found = topicseg.segment(sentences((12,) * 4), method="llm", segments=3, **chat.options)
    assert sorted(re.sub(r" \d+$", "", s.title) for s in found) == ["Both", "Topic", "Topic"]
    assert {s.title_by for s in found} == {"small"}
    assert not re.search(r"Topic \d+, Topic", found.format("html")) and len(chat.asked) == 2
