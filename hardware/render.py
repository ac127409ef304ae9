"""Draws solids as a labelled technical illustration, with no display or graphics card."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from manifold3d import Manifold
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from numpy.typing import NDArray
from PIL import Image

from .printed.kit import normals, triangles

WIDTH_PX, MARGIN_PX = 1100, (190, 60)
OVERSAMPLE = 2
LIGHT = np.array([-0.3, 0.6, 0.74])
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Label:
    text: str
    point: tuple[float, float, float]
    offset_px: tuple[float, float]


def illustrate(
    path: Path, solids: Sequence[tuple[Manifold, str]], labels: Sequence[Label], turn: float, tilt: float
) -> None:
    """Seen from `tilt` degrees above, `turn` degrees round from the right-hand side towards the front."""
    a, b = np.radians([turn, tilt])
    right = np.array([np.cos(a), np.sin(a), 0])
    towards = np.array([np.sin(a) * np.cos(b), -np.cos(a) * np.cos(b), np.sin(b)])
    view = np.array([right, np.cross(towards, right), towards]).T
    meshes = [triangles(solid) @ view for solid, _ in solids]
    corners = np.concatenate(meshes).reshape(-1, 3)
    low, size = corners.min(axis=0), np.ptp(corners, axis=0)
    scale = (WIDTH_PX - 2 * MARGIN_PX[0]) / size[0]
    shift = np.array([*MARGIN_PX, 0]) - low * scale
    height_px = round(size[1] * scale) + 2 * MARGIN_PX[1]

    placed = [(mesh * scale + shift) * OVERSAMPLE for mesh in meshes]
    pixels = _paint(placed, [colour for _, colour in solids], height_px * OVERSAMPLE)
    figure = Figure(figsize=(WIDTH_PX / 100, height_px / 100), dpi=100)
    axes = figure.add_axes((0, 0, 1, 1))
    axes.imshow(pixels, origin="lower", extent=(0, WIDTH_PX, 0, height_px))
    axes.set_axis_off()
    for label in labels:
        x, y, _ = np.array(label.point) @ view * scale + shift
        dx, dy = label.offset_px
        side = "center" if dx == 0 else "left" if dx > 0 else "right"
        line = {"arrowstyle": "-|>", "color": "black", "shrinkB": 0, "relpos": (0.5 - np.sign(dx) / 2, 0.5)}
        axes.annotate(label.text, (x, y), (x + dx, y + dy), ha=side, va="center", size=11, arrowprops=line)
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    picture = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    picture.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(path, optimize=True)


def _paint(meshes: Sequence[Floats], colours: Sequence[str], height_px: int) -> Floats:
    """Flat shading through a depth buffer, with a line at each crease and outline."""
    shape = (height_px, WIDTH_PX * OVERSAMPLE)
    pixels, facing, depth = np.ones((*shape, 3)), np.zeros((*shape, 3)), np.full(shape, -1e6)
    for mesh, colour in zip(meshes, colours, strict=True):
        for corners, normal in zip(mesh, normals(mesh), strict=True):
            if normal[2] < 1e-4:
                continue
            (left, low, _), (right, high, _) = (
                corners.min(axis=0).astype(int),
                corners.max(axis=0).astype(int),
            )
            window = np.s_[low : high + 2, left : right + 2]
            y, x = np.ogrid[window]
            x0, y0, z0 = corners[0]
            z = z0 - (normal[0] * (x - x0) + normal[1] * (y - y0)) / normal[2]
            seen = z > depth[window]
            for start, end in zip(corners, np.roll(corners, -1, axis=0), strict=True):
                seen &= (end[0] - start[0]) * (y - start[1]) - (end[1] - start[1]) * (x - start[0]) >= -1e-6
            depth[window][seen], facing[window][seen] = z[seen], normal
            pixels[window][seen] = np.array(to_rgb(colour)) * (0.68 + 0.32 * max(normal @ LIGHT, 0))
    for axis in (0, 1):
        crease = np.linalg.norm(facing - np.roll(facing, 1, axis), axis=2) > 0.4
        step = np.abs(np.roll(depth, 1, axis) + np.roll(depth, -1, axis) - 2 * depth) > 4
        pixels[crease | step] = 0.15
    return pixels
