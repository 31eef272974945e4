"""The page's coarser and finer cuts, and fitted files of an earlier version."""

import json
import pickle
from pathlib import Path

import pytest
from samples import sentences

from topicseg import segment
from topicseg.pipeline.segment.build import alternatives


@pytest.mark.parametrize("options", [{}, {"segments": 4}, {"detail": 1}, {"max_size": 200}])
def test_each_choice_on_the_page_names_the_option_that_gives_it(options):
    text = " ".join(sentences((12,) * 4))
    found = pickle.loads(pickle.dumps(segment(text, **options)))
    offered = alternatives(found)
    assert [choice.segments for choice in offered if choice.is_own] == [found.segments]
    assert len(offered) > 2
    for choice in offered:
        name, value = choice.option.removeprefix("--").split()
        assert segment(text, **options | {name: int(value)}).segments == choice.segments


@pytest.mark.parametrize(("shift", "count"), [(0, 4), (0.75, 2), (-0.75, 8)])
def test_a_fitted_file_of_version_1_still_sets_the_granularity(tmp_path, shift, count):
    stored = json.loads(
        (Path(__file__).parents[1] / "released/6ef2df6/stored/fitted.json").read_text()
    )
    stored["content"]["settings"]["english"]["counting"]["length"]["one"] += shift
    (tmp_path / "old.json").write_text(json.dumps(stored))
    assert len(segment(sentences((12,) * 4), fitted=tmp_path / "old.json")) == count
