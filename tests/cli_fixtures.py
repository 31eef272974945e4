"""Running the command line in a scratch folder."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from topicseg.cli.main import app

CASES = Path(__file__).with_name("cases")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(command, given=(), stdin=None, code=0):
        for name, data in dict(given).items():
            (tmp_path / name).parent.mkdir(exist_ok=True, parents=True)
            (tmp_path / name).write_bytes(data if isinstance(data, bytes) else data.encode())
        result = CliRunner().invoke(app, command.split(), input=stdin, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return invoke


def read(run, name, data=None, flags="", code=0):
    data = (CASES / name).read_bytes() if data is None else data
    return run(f"segment {name} --format json {flags}", {name: data}, code=code)


def documents(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def text_of(document):
    return "".join(segment["text"] for segment in document["segments"])


def stamp(second, mark="."):
    minutes, whole = divmod(int(second), 60)
    return f"{minutes // 60:02}:{minutes % 60:02}:{whole:02}{mark}{round(second % 1 * 1000):03}"


def vtt(lines, step=5):
    cues = (
        f"{stamp(step * i)} --> {stamp(step * (i + 1))}\n{line}\n" for i, line in enumerate(lines)
    )
    return "\n".join(["WEBVTT\n", *cues])
