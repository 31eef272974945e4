"""A mock of an OpenAI-compatible server, on loopback."""

import json
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest


def completion(text, finish="stop"):
    message = {"role": "assistant", "content": text}
    return 200, json.dumps({"choices": [{"index": 0, "finish_reason": finish, "message": message}]})


class Handler(BaseHTTPRequestHandler):
    """`server.answer` takes the last message, and returns a status, a body and any headers."""

    def do_POST(self):
        asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.asked.append(
            asked | {"headers": {k.lower(): v for k, v in self.headers.items()}}
        )
        status, body, *headers = self.server.answer(asked["messages"][-1]["content"])
        self.send_response(status)
        for name, value in [("Content-Type", "application/json"), *headers]:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as served:
        served.asked, served.answer = [], lambda _: completion("Fine")
        served.url = f"http://127.0.0.1:{served.server_port}/v1"
        served.options = {"writer": served.url, "writer_model": "small"}
        served.flags = f"--writer {served.url} --writer-model small"
        Thread(target=served.serve_forever, args=(0.01,), daemon=True).start()
        yield served
        served.shutdown()


@pytest.fixture
def chat(tmp_path_factory, monkeypatch):
    with serving() as served:
        served.cache, served.pauses = tmp_path_factory.mktemp("cache"), []
        monkeypatch.setenv("TOPICSEG_CACHE", str(served.cache))
        monkeypatch.setattr("topicseg.llm.server.sleep", served.pauses.append)
        yield served
