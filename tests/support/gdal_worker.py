"""Times GDAL for the benchmark. Runs under GDAL's own Python, and answers one JSON request a line."""

import json
import sys
from time import perf_counter

import numpy as np
from osgeo import gdal


def load(path):
    global dataset
    heights = np.load(path)
    dataset = gdal.GetDriverByName("MEM").Create("", heights.shape[1], heights.shape[0], 1, gdal.GDT_Float32)
    dataset.SetGeoTransform((0, 1, 0, 0, 0, -1))
    dataset.GetRasterBand(1).WriteArray(heights)
    return gdal.__version__


def viewshed(row, column, eye_m):
    band = dataset.GetRasterBand(1)
    start = perf_counter()
    seen = gdal.ViewshedGenerate(
        band, "MEM", "", [], column + 0.5, -row - 0.5, eye_m, 2, 1, 0, 0, -1, 0, gdal.GVM_Edge, 0
    ).ReadAsArray()
    return perf_counter() - start, float(seen.mean())


def lines(path):
    band = dataset.GetRasterBand(1)
    heights = band.ReadAsArray()
    ends = np.load(path).tolist()
    calls = [(x, y, float(heights[y, x]) + 2, u, v, float(heights[v, u]) + 2) for x, y, u, v in ends]
    start = perf_counter()
    seen = [gdal.IsLineOfSightVisible(band, *call).is_visible for call in calls]
    return perf_counter() - start, float(np.mean(seen))


if __name__ == "__main__":
    gdal.UseExceptions()
    for request in sys.stdin:
        name, *arguments = json.loads(request)
        print(json.dumps({"load": load, "viewshed": viewshed, "lines": lines}[name](*arguments)), flush=True)
