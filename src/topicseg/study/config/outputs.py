"""Works out what is analysed, and which tables and figures each target makes."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from topicseg.study.config.plan import Plan
from topicseg.study.config.schema import FigureChoice, Segmenter
from topicseg.study.predict.rivals import WITHOUT_OWN_THRESHOLD
from topicseg.study.predict.user_functions import learns_from
from topicseg.study.report.item import KINDS, Item
from topicseg.study.report.names import is_users, title
from topicseg.study.runtime.user_code import import_function
from topicseg.study.setup import CONTROLLED, Setup

_MOST_LINES = 5  # in a figure that has none of its usual methods


def _needs_tuning(entry: Segmenter) -> bool:
    return entry.method in WITHOUT_OWN_THRESHOLD or bool(entry.function and entry.tune)


def _learned_from(entry: Segmenter) -> str | None:
    """Return None for an untrained segmenter, and "" if the config does not say from what."""
    named = [entry.trained] if isinstance(entry.trained, str) else []
    if entry.function and (source := learns_from(import_function(entry.function))):
        named.append(source)
    return " and ".join(named) if named or entry.trained else None


def _chosen(among: Sequence[str], *choices: Sequence[str] | None) -> list[str]:
    """Return what the first choice that names any of them picks."""
    names = {name.removesuffix(CONTROLLED): name for name in among}
    picks = ([names[x] for x in dict.fromkeys(choice or ()) if x in names] for choice in choices)
    return next(filter(None, picks), [])


@dataclass(frozen=True)
class Outputs:
    plan: Plan

    @cached_property
    def described(self) -> dict[str, dict[str, dict[str, Any]]]:
        return {n: e.described(self.plan) for n, e in self.plan.known.items() if e.described}

    @cached_property
    def datasets(self) -> dict[str, list[str]]:
        """Return the datasets of each experiment that has any."""
        found = self.plan.scored | {name: list(found) for name, found in self.described.items()}
        return {name: found[name] for name in self.plan.known if found.get(name)}

    def read_by(self, *experiments: str) -> dict[str, list[str]]:
        """Return the datasets of the experiments, and of those that they read."""
        wanted = {name for e in experiments for name in (e, *self.plan.known[e].reads)}
        found = {
            name: [d for d in datasets if wanted & {name, f"{name}/{d}"}]
            for name, datasets in self.datasets.items()
        }
        return {name: datasets for name, datasets in found.items() if datasets}

    def setup(self, experiment: str, dataset: str | None = None) -> Setup:
        """Return the settings of an experiment's analysis, or of that of one of its datasets."""
        plan, config = self.plan, self.plan.config
        scored = [d for d in plan.scored.get(experiment, []) if dataset in (None, d)]
        cutting = scored if plan.known[experiment].task == "cuts" else []
        segmenters = {m: config.segmenters[m] for d in cutting for m in plan.methods(experiment, d)}
        learned = {name: _learned_from(entry) for name, entry in segmenters.items()}
        corpora = {} if dataset else config.corpora
        return Setup(
            datasets={} if dataset else self.read_by(experiment),
            rows={d: plan.rows(experiment, d) for d in scored},
            trained={name: source for name, source in learned.items() if source is not None},
            need_tuning=[name for name, entry in segmenters.items() if _needs_tuning(entry)],
            proposed=config.under_test,
            in_claims=[name for name, corpus in corpora.items() if corpus.claims],
            counts_as={name: c.counts_as for name, c in corpora.items() if c.counts_as},
            rates=sorted(config.controlled.rates),
            factors=list(config.controlled.factors),
        )

    @cached_property
    def _runs_transeg(self) -> bool:
        entries = (self.plan.config.segmenters[name] for _, name in self.plan.pairs("cuts"))
        return any("transeg" in (entry.method or "") for entry in entries)

    def _stand_ins(self, datasets: Iterable[str]) -> str:
        plan = self.plan
        entries = ((plan.entry(d), plan.entry(plan.origin(d))) for d in datasets)
        originals = (own.stands_in_for or source.stands_in_for for own, source in entries)
        replaced = list(dict.fromkeys(filter(None, originals)))
        tools = "Roget's thesaurus and spaCy" if plan.config.thesaurus else "learned concepts"
        listed = " and ".join(filter(None, [", ".join(replaced[:-1]), *replaced[-1:]]))
        sentences = []
        if self._runs_transeg:
            sentences.append(f"Transeg runs on {tools}, in place of Larousse and SYGFRAN.")
        if replaced:
            sentences.append(f"Other text stands in for {listed}.")
        return " ".join(sentences)

    def _captioned(self, item: Item) -> Item:
        words: dict[str, str] = {
            **self.plan.known[item.experiment].caption_parts,
            **{k: title(item.arguments[k]) for k in ("corpus", "metric") if k in item.arguments},
            "stand_ins": self._stand_ins(d for found in item.reads.values() for d in found),
            "proposed": title(self.plan.config.under_test),
        }
        caption = item.caption
        for name, text in words.items():
            caption = caption.replace(f"{{{name}}}", text)
        shown = [item.arguments.get("metric"), *item.arguments.get("own_metrics", ())]
        for metric in filter(None, shown):
            side = "Lower" if self.plan.config.metrics[metric].lower_is_better else "Higher"
            caption += f" {side} is better for {metric}."
        return item._replace(caption=caption.strip())

    def drawable(self, experiment: str, datasets: Iterable[str]) -> list[str]:
        scored = (d for d in datasets if experiment in self.plan.scored)
        return list(dict.fromkeys(r.method for d in scored for r in self.plan.rows(experiment, d)))

    def _as_chosen(self, figure: Item, takes_methods: bool) -> Item:
        """Narrow a figure to its corpora and methods: its own, all figures' or the usual."""
        plan, name, every = self.plan, figure.experiment, self.plan.config.figures
        own = every.by_name.get(figure.name, FigureChoice())
        style = {"width": own.width or every.width, "font_size": every.font_size}
        if name not in self.datasets:
            return figure._replace(style=style)
        corpora = _chosen(self.datasets[name], own.corpora, every.corpora) or self.datasets[name]
        figure = figure._replace(style=style, reads=figure.reads | {name: corpora}, overall=False)
        if not takes_methods:
            return figure
        ran, drawn = self.drawable(name, corpora), plan.known[name].drawn
        entries = {**plan.config.finders, **plan.config.segmenters}
        users = [m for m in ran if is_users(m) or (m in entries and not entries[m].method)]
        usual = [*drawn[:2], *users, *drawn[2:]] if drawn else ran
        methods = _chosen(ran, own.methods, every.methods, usual, ran[:_MOST_LINES])
        only = {d: [m for m in plan.methods(name, d) if m in methods] for d in corpora}
        # A row of a sweep is no method of the config, and cannot be scored alone.
        return figure._replace(
            arguments=figure.arguments | {"methods": methods},
            only_methods=only if set(methods) <= set(entries) else None,
        )

    def _items(self, kind: str, name: str, function: Callable[..., Any]) -> Iterator[Item]:
        """Yield a function's table or figure, or one for each corpus or user's metric."""
        experiment, file = self.plan.known[name], function.__name__
        asked, metrics = inspect.signature(function).parameters, self.plan.config.metrics
        own_metrics = [metric for metric in metrics if metrics[metric].task == experiment.task]
        arguments: dict[str, Any] = {"own_metrics": own_metrics} if "own_metrics" in asked else {}
        path, caption = f"{experiment.module}:{file}", " ".join((function.__doc__ or "").split())
        reads, overall = self.read_by(name), bool(experiment.analyse)
        item = Item(kind, file, name, path, arguments, caption, reads, overall)
        item = self._as_chosen(item, "methods" in asked) if kind == "figures" else item
        if "corpus" in asked:
            for d in item.reads[name]:
                renamed = self.plan.entry(d).table if file == "scores" else None
                own = item._replace(name=renamed or f"{file}_{d}", reads={name: [d]}, overall=False)
                yield own._replace(arguments=item.arguments | {"corpus": d})
        elif "metric" in asked:
            for m in own_metrics:
                chosen = {"metric": m, "lower_is_better": metrics[m].lower_is_better}
                yield item._replace(name=f"{file}_{m}", arguments=item.arguments | chosen)
        else:
            yield item

    @cached_property
    def items(self) -> list[Item]:
        found: list[Item] = []
        for kind in KINDS:
            for name, experiment in self.plan.known.items():
                needed = experiment.needs or (
                    name if experiment.task or experiment.described else None
                )
                for function in (
                    getattr(experiment, kind) if needed in (None, *self.datasets) else ()
                ):
                    found += map(self._captioned, self._items(kind, name, function))
        return found

    @cached_property
    def targets(self) -> dict[str, list[Item]]:
        """Return the tables and figures of each experiment, and of each wider target."""
        found: dict[str, list[Item]] = {}
        for item in self.items:
            for target in (item.experiment, *self.plan.known[item.experiment].part_of):
                found.setdefault(target, []).append(item)
        return found
