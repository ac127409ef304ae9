from dataclasses import replace

from sightstick.maps.compile import compile_map
from sightstick_fw.sight import HIDDEN, Sight
from sightstick_fw.terrain import Terrain
from tests.support.scoring import land_map


def swept(sight):
    cells = bytearray(72)
    sight.sweep(100, 650, 1.0, 0.0, 20, 4, 0.01, cells)
    return cells, sight.seen_to_mm, sight.blocker


def test_the_next_map_takes_over_the_last_one_s_memory_and_none_of_its_state():
    standard = land_map("standard")
    last = Sight(Terrain(*compile_map(replace(standard, rules="elevation", eye_m=40))), 72)
    swept(last)
    terrain = Terrain(*compile_map(standard))
    reusing = Sight(terrain, 72, last.work)
    assert reusing.work is last.work
    assert swept(reusing) == swept(Sight(terrain, 72)) and HIDDEN in swept(reusing)[0]
    assert len(Sight(terrain, 200, last.work).work) > len(last.work)
