"""Works out how many seeds each cell, method and concept space gets."""

from topicseg.study.config.schema import Config


def of_cells(config: Config) -> int:
    return min(config.seeds, config.cell_seeds or config.seeds)


def of_segmenter(config: Config, name: str) -> int:
    return config.seeds if config.segmenters[name].seeded else 1


def of_finder(config: Config, name: str) -> int:
    entry = config.finders[name]
    if not entry.seeded:
        return 1
    usual = config.seeds if "themes" in entry.experiments else config.ablation_seeds
    return min(config.seeds, entry.seeds or usual)


def of_space(config: Config, space: str) -> int:
    users = (name for name, finder in config.finders.items() if finder.concepts == space)
    return max((of_finder(config, name) for name in users), default=config.seeds)
