"""Telemetry is off for our own calls, and the host program's settings stay as they were."""

import os
from contextlib import suppress

import pytest
from huggingface_hub import constants

from topicseg import TopicsegError
from topicseg.core.errors import needs_extra
from topicseg.features.embeddings import onnx_session
from topicseg.io.hub import hub_file


@pytest.mark.parametrize("fails", [False, True])
def test_the_hub_is_silent_for_us_though_the_host_imported_it_first(monkeypatch, fails):
    seen = []

    def download(*_, **__):
        seen.append(constants.HF_HUB_DISABLE_TELEMETRY)
        if fails:
            raise OSError("the network is down")
        return "a.json"

    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", False)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)
    with suppress(TopicsegError):
        hub_file("example/model", "a.json")
    assert seen == [True] and constants.HF_HUB_DISABLE_TELEMETRY is False


def test_onnxruntime_starts_silent_and_the_environment_stays(monkeypatch):
    def session(*_, **__):
        return os.environ["ORT_DISABLE_TELEMETRY"]

    with pytest.raises(TopicsegError, match="damaged"):
        onnx_session(b"junk")  # so that it is we who import it
    for name in ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("onnxruntime.InferenceSession", session)
    before = dict(os.environ)
    with needs_extra("embeddings"):
        assert onnx_session(b"") == "1"
    assert os.environ == before
