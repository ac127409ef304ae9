import ast
import builtins
import subprocess
import symtable
from textwrap import dedent

from sightstick.image.files import firmware_sources
from sightstick.image.linker import link
from sightstick.image.modules import Module, Package
from sightstick.micropython import interpreter

NO_ANNOTATIONS = "from __future__ import annotations\n"  # MicroPython never evaluates them
AWKWARD = {
    "__init__": "",
    "sizes": """
        WIDTH, DEPTH = 3, 4
        BELOW = -2
        AREA = 3 * BELOW
        def scale(x):
            return 2 * x
        def min(x):
            return "not the builtin"
    """,
    "shapes/__init__": "from ..sizes import scale as grow",
    "shapes/flat": """
        from cmath import sqrt
        def scale(x):
            return sqrt(x).imag
    """,
    "late": """
        from . import sizes
        from .shapes.flat import scale
        def answer(WIDTH):
            return scale(-9), sizes.scale(WIDTH), sizes.WIDTH, sizes.BELOW**2
    """,
    "start": """
        from math import sqrt
        from . import sizes
        from .shapes import flat, grow
        from .sizes import AREA
        class Box:
            AREA = 5
            double = 2 * AREA
            def grow(self, scale):
                return grow(scale), AREA, [AREA for AREA in (7,)]
        class Base:
            def inherited(self):
                return self._shared
        class Crate(Base):
            def __init__(self, size, by_keyword):
                self._shared, self._own, self._spelt, self._peeked = size, by_keyword, 3, 4
            def fields(self, other):
                a = lambda size: (size, self._own)
                return a(0), self.inherited(), getattr(self, "_spelt"), other._peeked
        def start():
            print(Crate(1, by_keyword=2).fields(Crate(0, 0)))
            from .late import answer
            return Box().grow(4), Box.double, flat.scale(-4), sqrt(16), min(1, 2), sizes.min(0), answer(10)
    """,
}


def run_start(folder, sources):
    for name, source in sources.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(source)
    program = "from kit.start import start; print(start())"
    return subprocess.check_output([interpreter(), "-c", program], cwd=folder, text=True)


def test_linking_changes_no_result_where_names_clash_or_shadow(tmp_path):
    apart = run_start(tmp_path / "apart", {f"kit/{name}.py": dedent(text) for name, text in AWKWARD.items()})
    modules = [Module(path, tmp_path / "apart") for path in (tmp_path / "apart").rglob("*.py")]
    linked = link(Package({module.name: module for module in modules}), "kit.start")
    assert sorted(linked) == ["kit/late.py", "kit/start.py"]
    assert "_own" not in linked["kit/start.py"]
    assert run_start(tmp_path / "linked", linked) == apart
    assert apart == "((0, 2), 1, 3, 4)\n((8, -6, [7]), 10, 2.0, 4.0, 1, 'not the builtin', (3.0, 20, 3, 4))\n"


def globals_used(table):
    used = {
        symbol.get_name() for symbol in table.get_symbols() if symbol.is_global() and symbol.is_referenced()
    }
    return used.union(*map(globals_used, table.get_children()))


def test_every_name_in_the_linked_firmware_is_defined_even_on_paths_that_no_test_takes():
    sources = firmware_sources()
    tables = {
        name: symtable.symtable(NO_ANNOTATIONS + source, name, "exec") for name, source in sources.items()
    }
    defined = {
        name: {s.get_name() for s in table.get_symbols() if s.is_local()} for name, table in tables.items()
    }
    for name, source in sources.items():
        known = defined[name] | set(dir(builtins)) | {"micropython"}
        assert globals_used(tables[name]) - known == set(), name
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("sightstick_fw"):
                path = node.module.replace(".", "/")
                offered = defined.get(path + ".py") or defined[path + "/__init__.py"]
                assert {alias.name for alias in node.names} <= offered, name
