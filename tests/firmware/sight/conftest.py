"""Runs the kernels on CPython as strictly as an ESP32 would need."""

import ast
import importlib
import inspect
import pkgutil

import pytest

import sightstick_fw.sight

BOUNDS = {"number": (-(2**31), 2**31), "index": (0, 2**31), "item": (0, 2**31), "argument": (-(2**30), 2**30)}


def held(kind, value):
    """Viper's numbers have 32 bits, its items are unsigned, and larger arguments would be allocated."""
    if isinstance(value, int) and not BOUNDS[kind][0] <= value < BOUNDS[kind][1]:
        raise OverflowError(f"{kind} {value}")
    return value


def holding(kind, node):
    return ast.Call(ast.Name("held", ast.Load()), [ast.Constant(kind), node], [])


class Strict(ast.NodeTransformer):
    def visit_BinOp(self, node):
        return holding("number", self.generic_visit(node))

    def visit_AugAssign(self, node):
        value = ast.BinOp(ast.parse(ast.unparse(node.target), mode="eval").body, node.op, node.value)
        return self.visit(ast.Assign([node.target], value))

    def visit_Assign(self, node):
        if isinstance(self.generic_visit(node).targets[0], ast.Subscript):
            node.value = holding("item", node.value)
        return node

    def visit_Subscript(self, node):
        node.slice = holding("index", self.visit(node.slice))
        return node

    def visit_Call(self, node):
        node.args = [holding("argument", self.visit(argument)) for argument in node.args]
        return node

    def visit_Return(self, node):
        return ast.Return(holding("argument", self.visit(node.value)))


@pytest.fixture(scope="session")
def kernel_modules():
    found = pkgutil.iter_modules(sightstick_fw.sight.__path__, "sightstick_fw.sight.")
    return [importlib.import_module(module.name) for module in found]


@pytest.fixture
def in_32_bits(monkeypatch, kernel_modules):
    for module in kernel_modules:
        monkeypatch.setattr(module, "held", held, raising=False)
        for node in ast.parse(inspect.getsource(module)).body:
            if isinstance(node, ast.FunctionDef) and node.decorator_list:
                strict = ast.fix_missing_locations(ast.Module([Strict().visit(node)], []))
                names = dict(vars(module))
                exec(compile(strict, module.__file__, "exec"), names)
                monkeypatch.setattr(getattr(module, node.name), "__code__", names[node.name].__code__)
