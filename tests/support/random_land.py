"""Seeded maps that are hard on the sight rules."""

import math

import numpy as np

from tests.support import exact_rules
from tests.support.battlefields import battlefield, hill, wall, wood
from tests.support.real_ground import jacksboro, on_table


def lattice_outline(rng, x, y, radius, step):
    """Star-shaped round x, y, with its corners on the lattice."""
    while True:
        turns = sorted(rng.uniform(0, math.tau) for _ in range(rng.randint(3, 9)))
        reaches = [rng.uniform(1, radius) for _ in turns]
        cells = [
            (x + round(r * math.cos(a)), y + round(r * math.sin(a)))
            for a, r in zip(turns, reaches, strict=True)
        ]
        around = [exact_rules.minus(cell, (x, y)) for cell in cells]
        if all(exact_rules.cross(a, b) > 0 for a, b in zip(around, around[1:] + around[:1], strict=True)):
            return tuple((i * step, j * step) for i, j in cells[:: rng.choice((1, -1))])


def lattice_map(rng, step, table_units="mm", cells=10):
    """Everything lies on a coarse lattice, so lines run along edges, through corners and tie with limits."""

    def cell():
        return rng.randint(0, cells), rng.randint(0, cells)

    features = []
    for n in range(2):
        x, y = cell()
        model, low = lattice_outline(rng, x, y, 3, step), lattice_outline(rng, x, y, 6, step)
        outlines = [exact_rules.edges(outline) for outline in (model, low)]
        summits = [(x * step, y * step)]
        for point in [
            ((x + rng.randint(-2, 2)) * step, (y + rng.randint(-2, 2)) * step) for _ in range(2 * n)
        ]:
            spot = exact_rules.exact(point)
            if all(
                exact_rules.covers(o, spot) and all(exact_rules.squared_distance(spot, e) for e in o)
                for o in outlines
            ):
                summits.append(point)
        features.append(hill(tuple(summits), model if rng.random() < 0.8 else (), low, f"Hill {n}"))
    features += [
        wood(lattice_outline(rng, *cell(), 3, step), f"Wood {n}", rng.randint(0, 2) * step) for n in range(2)
    ]
    points = [tuple(i * step for i in cell()) for _ in range(rng.randint(2, 4))]
    features.append(wall(*points, see_into_mm=rng.randint(0, 1) * step))
    sizes = {"width_mm": cells * step, "depth_mm": cells * step, "crest_mm": step, "valley_mm": step}
    field = battlefield(*rng.sample(features, rng.randint(1, 5)), table_units=table_units, **sizes)
    return field, [tuple((i * step, j * step) for i, j in (cell(), cell())) for _ in range(12)]


def rough_map(rng, rows=25, columns=37, holes=0, screens=True):
    """Real ground, with woods and walls on it."""
    top, left = rng.randrange(344 - rows), rng.randrange(403 - columns)
    heights = jacksboro()[top : top + rows, left : left + columns] * rng.uniform(0.1, 0.9)
    for _ in range(holes):
        heights[rng.randrange(rows), rng.randrange(columns)] = np.nan
    spots = [(rng.randint(2, 34), rng.randint(2, 22)) for _ in range(5 * screens)]
    woods = [
        wood(lattice_outline(rng, *s, 9, 50), f"Wood {n}", rng.choice((25, 150)), rng.choice((1, 15)))
        for n, s in enumerate(spots)
    ]
    walls = [wall(*(place(rng) for _ in range(4)), height_m=6)] if screens else []
    eye_m, target_m = rng.choice((2, 2, 10, 40)), rng.choice((2, 2, 0.5, 20))
    return on_table(heights, *woods, *walls, eye_m=eye_m, target_m=target_m)


def place(rng, width_mm=1800, depth_mm=1200):
    return round(rng.uniform(0, width_mm), 1), round(rng.uniform(0, depth_mm), 1)
