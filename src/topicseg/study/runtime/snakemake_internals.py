"""All that we ask of Snakemake beyond its documented interface.

Any release may change these, so tests/workflow has a test that fails for each.
"""

import hashlib
import json
import logging
import os
import shlex
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from topicseg.io.storage import atomic


def config_files(workflow: Any) -> set[str]:
    return set(map(str, workflow.configfiles))


def described_rules(workflow: Any) -> dict[str, str]:
    return {rule.name: rule.docstring for rule in workflow.rules if rule.docstring}


def is_planning(workflow: Any) -> bool:
    """Return False on a cluster's node, where each job reads the Snakefile again."""
    return workflow.is_main_process


def sources_to_fetch(workflow: Any) -> dict[str, str]:
    """Return the path of each source that this run is about to download."""
    jobs = (job for job in workflow.dag.needrun_jobs() if job.rule.name == "fetch_source")
    return {job.wildcards.source: job.output[0] for job in jobs}


def _typed(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _typed(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_typed, value))
    if isinstance(value, str):
        with suppress(ValueError):  # what is no number, true, false or null stays text
            return json.loads(value.lower())
    return value


def _lay_over(config: dict[str, Any], changes: Mapping[str, Any]) -> None:
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(config.get(key), dict):
            _lay_over(config[key], value)
        else:
            config[key] = value


def type_command_line_values(workflow: Any, config: dict[str, Any]) -> None:
    """Give the values of `--config 'a={b: 1}'` their types. Snakemake leaves them as strings."""
    _lay_over(config, _typed(dict(workflow.config_settings.config)))


def make_python_safe_for_the_shell() -> None:
    """Snakemake starts each job with the path of its Python, unquoted.

    So a path such as "My Drive/.venv/bin/python" is replaced by that of a script which calls it.
    """
    quoted = shlex.quote(sys.executable)
    if quoted != sys.executable:
        script = Path(f".snakemake/python-{hashlib.sha256(ascii(quoted).encode()).hexdigest()[:8]}")
        with atomic(script) as scratch:
            scratch.write_bytes(os.fsencode(f'#!/bin/sh\nexec {quoted} "$@"\n'))
            scratch.chmod(0o755)
        sys.executable = str(script)


def lift_rate_limit(workflow: Any) -> None:
    """The limit is for clusters. Under it, every finished job leaves a timer that plans again."""
    if workflow.local_exec and workflow.scheduler.job_rate_limiter:
        workflow.scheduler.job_rate_limiter = None


def shorten_progress(workflow: Any, logger: logging.Logger) -> None:
    if not workflow.output_settings.verbose:
        logger.addFilter(_OneLineAJob())


class _OneLineAJob(logging.Filter):
    """Prints one line for each finished job, in place of Snakemake's dozen. Errors pass through."""

    def __init__(self) -> None:
        super().__init__()
        self._names: dict[int, str] = {}
        self._finished = ""

    def filter(self, record: logging.LogRecord) -> bool:
        fields = vars(record)
        match str(fields.get("event")):
            case "job_info":
                names = [fields["rule_name"], *dict(fields["wildcards"]).values()]
                self._names[fields["jobid"]] = " ".join(names)
            case "job_finished":
                self._finished = self._names.get(fields["job_id"], "")
            case "progress":
                record.msg = f"{fields['done']} of {fields['total']} done: {self._finished}"
                del fields["event"]  # or Snakemake would word the line itself
                return True
            case "job_started":
                pass
            case _:
                return record.msg != "Select jobs to execute..."
        return False
