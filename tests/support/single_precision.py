"""Loads firmware modules so that every result is rounded to 32 bits, as on an ESP32."""

import ast
import importlib
import struct
import sys
from importlib.machinery import PathFinder, SourceFileLoader
from unittest import mock

_FLOAT, _PAIR = struct.Struct("f"), struct.Struct("ff")


def single(value):
    if type(value) is float:
        return _FLOAT.unpack(_FLOAT.pack(value))[0]
    if type(value) is complex:
        return complex(*_PAIR.unpack(_PAIR.pack(value.real, value.imag)))
    return value


class _Rounding(ast.NodeTransformer):
    def visit_BinOp(self, node):
        return ast.Call(ast.Name("_single", ast.Load()), [self.generic_visit(node)], [])

    visit_Call = visit_BinOp

    def visit_AugAssign(self, node):
        before = ast.parse(ast.unparse(node.target), mode="eval").body
        return ast.Assign([node.target], self.visit(ast.BinOp(before, node.op, node.value)))


class _Loader(SourceFileLoader):
    def exec_module(self, module):
        tree = ast.fix_missing_locations(_Rounding().visit(ast.parse(self.get_data(self.path))))
        module._single = single
        exec(compile(tree, self.path, "exec"), module.__dict__)


class _Finder(PathFinder):
    @classmethod
    def find_spec(cls, name, path=None, target=None):
        spec = super().find_spec(name, path, target) if name.startswith("sightstick_fw.locate.") else None
        if spec:
            spec.loader = _Loader(name, spec.origin)
        return spec


def import_locate(module):
    """A private copy of that module of `sightstick_fw.locate`, and of those that it imports."""
    package = importlib.import_module("sightstick_fw.locate")
    others = {
        name: value for name, value in sys.modules.items() if not name.startswith(package.__name__ + ".")
    }
    with (
        mock.patch.dict(sys.modules, others, clear=True),
        mock.patch.dict(vars(package)),
        mock.patch.object(sys, "meta_path", [_Finder, *sys.meta_path]),
    ):
        return importlib.import_module(f"{package.__name__}.{module}")
