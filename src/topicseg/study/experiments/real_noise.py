"""Speech recognition's errors beside the synthetic ones."""

from collections.abc import Callable

from topicseg.study.data.variants.controlled import NATURAL, Condition
from topicseg.study.report.dose_plots import main_rows
from topicseg.study.report.experiment import Experiment
from topicseg.study.report.names import stand_ins, title
from topicseg.study.report.table import Cell, Table, with_bounds
from topicseg.study.rows import Row
from topicseg.study.score.contrasts import Contrast
from topicseg.study.score.counts import Pooled
from topicseg.study.score.effects import Effect, Score
from topicseg.study.score.results import Results
from topicseg.study.setup import Setup

EXPERIMENT = Experiment(
    "Real and synthetic noise",
    "The physics lectures exist typed and speech-recognised, which shows whether synthetic noise "
    "acts like real noise.",
    reads=("benchmarks", "controlled"),
    folded=True,
    position=35,
)
_TYPED, _RECOGNISED = "physics_manual", "physics_asr"


def _recognition(setup: Setup, row: Row, metric: str) -> Effect | None:
    after, before = (Score(d, row.method, row.variant, metric) for d in (_RECOGNISED, _TYPED))
    is_missing = any(setup.missing_for(s.dataset, s.method, s.variant) for s in (after, before))
    return None if is_missing else Effect.of(after) - Effect.of(before)


def _table(results: Results) -> Table:
    controlled = results.of_experiment("controlled")
    setup = controlled.setup
    methods = main_rows(controlled, controlled.datasets[0])
    changes: dict[str, list[Effect | None]] = {
        f"Physics, ASR − manual: {title(metric)}": [_recognition(setup, r, metric) for r in methods]
        for metric in ("f1", "pk")
    }
    for dataset in controlled.datasets:
        for rate in setup.rates:
            contrast = Contrast([Condition(quality="noisy", rate=rate)], [NATURAL])
            changes[f"{title(dataset)}, noise {rate:g} − clean: F1"] = [
                contrast.on(Score(dataset, row.method, row.variant, Pooled("f1")))
                if row in main_rows(controlled, dataset)
                else None
                for row in methods
            ]
    rows: list[list[str | Cell]] = [
        [name, *(with_bounds(results.estimate(effect)) if effect else "" for effect in effects)]
        for name, effects in changes.items()
        if any(effects)
    ]
    caption = (
        "Real against synthetic noise: the change in points on separate natural texts, with paired "
        f"95% intervals over documents. A higher Pk is worse. {stand_ins(setup)}"
    )
    return Table(caption, ["Change", *(title(row.method) for row in methods)], rows)


def tables(setup: Setup) -> dict[str, Callable[[Results], Table]]:
    return {"real_and_synthetic_noise": _table} if setup.datasets("controlled") else {}
