"""Texts with planted topics, written for these tests."""

import random
from itertools import accumulate

import numpy as np

TOPICS = {
    "en": [
        "bread dough flour yeast oven crust baker loaf knead sourdough",
        "planet orbit telescope galaxy comet astronomer nebula gravity lunar eclipse",
        "goalkeeper striker referee stadium penalty league tournament midfield coach tackle",
        "violin orchestra symphony melody conductor concerto cello rhythm sonata chord",
    ],
    "fr": [
        "pain pâte farine levure croûte boulanger pétrin brioche blé fournée",
        "planète orbite télescope galaxie comète étoile nébuleuse gravité lune éclipse",
        "gardien attaquant arbitre stade pénalité équipe tournoi défense entraîneur ballon",
    ],
    "de": [
        "Brot Teig Mehl Hefe Ofen Kruste Bäcker Brötchen Weizen Sauerteig",
        "Planet Umlaufbahn Fernrohr Galaxie Komet Stern Nebel Schwerkraft Mond Finsternis",
        "Torwart Stürmer Schiedsrichter Stadion Elfmeter Mannschaft Turnier Abwehr Trainer Fußball",
    ],
    "ru": [
        "хлеб тесто мука дрожжи печь корка пекарь булка пшеница закваска",
        "планета орбита телескоп галактика комета звезда туманность гравитация луна затмение",
        "вратарь нападающий судья стадион пенальти команда турнир защита тренер мяч",
    ],
    "zh": [
        "面包 面团 面粉 酵母 烤箱 外皮 师傅 小麦 发酵 黄油",
        "行星 轨道 望远镜 星系 彗星 恒星 星云 引力 月球 日食",
        "门将 前锋 裁判 球场 点球 球队 联赛 防守 教练 足球",
    ],
}
FRAMES = {
    "en": "The {} and the {} were with the {} of a {} before the {}.",
    "fr": "Le {} et la {} sont avec les {} dans une {} pour le {}.",
    "de": "Der {} und die {} sind mit dem {} auf einem {} für das {}.",
    "ru": "Когда {} и {} были на {} или в {} для {}.",
    "zh": "我们的{}和{}在{}的{}是{}。",
}


def sections(lengths=(12, 12, 12), language="en", seed=0):
    rng, topics = random.Random(seed), TOPICS[language]
    return [
        [FRAMES[language].format(*rng.sample(topics[i % len(topics)].split(), 5)) for _ in range(n)]
        for i, n in enumerate(lengths)
    ]


def sentences(*args, **kwargs):
    return [sentence for section in sections(*args, **kwargs) for sentence in section]


def cuts_of(lengths):
    return list(accumulate(lengths[:-1]))


def cuts(result):
    return [segment.first_unit for segment in result][1:]


def blobs(count, size, dimensions=12):
    rng = np.random.default_rng(0)
    labels = np.repeat(np.arange(count), size)
    centres = rng.normal(size=(count, dimensions))
    return 10 * centres[labels] + rng.normal(size=(len(labels), dimensions)), labels
