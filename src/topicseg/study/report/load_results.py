"""Loads the scores that a report job reads from its inputs."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import yaml

from topicseg.io.storage import load_json
from topicseg.study.predict.user_functions import import_object
from topicseg.study.runtime.left_out import reason_left_out
from topicseg.study.score.frame import DatasetScores
from topicseg.study.score.published import Published
from topicseg.study.score.results import Results
from topicseg.study.setup import Setup


def input_key(folder: str, dataset: str) -> str:
    """Return the name that a rule gives to the file of one dataset's scores or details."""
    return f"{folder}/{dataset}"


def load_results(
    inputs: Mapping[str, Any], planned: Setup, drawn: list[str] | None = None
) -> Results:
    for module in planned.modules.values():
        import_object(module)
    wanted = {**planned.experiments, **planned.details}
    paths = {(f, d): inputs[input_key(f, d)] for f, datasets in wanted.items() for d in datasets}
    setup = planned.without({dataset for (_, dataset), p in paths.items() if reason_left_out(p)})
    return Results(
        setup,
        {
            (e, d): DatasetScores.load(paths[e, d])
            for e, ds in setup.experiments.items()
            for d in ds
        },
        Published(yaml.safe_load(Path(inputs["published"]).read_bytes())),
        {k: {d: load_json(paths[k, d], "scores") for d in ds} for k, ds in setup.details.items()},
        drawn,
    )
