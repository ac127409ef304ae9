"""Gives parameters and private fields one-letter names: MicroPython keeps each different name for ever."""

import ast
from collections.abc import Iterable
from string import ascii_lowercase
from typing import TypeVar

from sightstick.image.modules import Package

Node = TypeVar("Node", bound=ast.AST)


def shorten(package: Package) -> None:
    """A name stays as it is wherever something else could reach it by its spelling."""
    tops = [top for module in package.values() for top in module.body]
    _shorten_fields(tops)
    keywords = {keyword.arg for keyword in _all(ast.keyword, tops)}
    for module in package.values():
        members = [
            node for top in module.body for node in (top.body if isinstance(top, ast.ClassDef) else [top])
        ]
        for function in members:
            if isinstance(function, ast.FunctionDef):
                _shorten_parameters(function, kept={"self", *keywords, *module.defined, *module.imports})


def _shorten_fields(tops: list[ast.stmt]) -> None:
    classes = _all(ast.ClassDef, tops)
    base_names = {ast.unparse(base) for each in classes for base in each.bases}
    inherited = _all(ast.Attribute, [each for each in classes if each.name in base_names])
    foreign = [node for node in _all(ast.Attribute, tops) if ast.unparse(node.value) != "self"]
    kept = {node.attr for node in inherited + foreign} | {node.value for node in _all(ast.Constant, tops)}
    for each in classes:
        uses = [node for node in _all(ast.Attribute, [each]) if node.attr.startswith("_")]
        fields = {node.attr for node in uses if isinstance(node.ctx, ast.Store)}
        declared = {node.id for node in _all(ast.Name, [each])}
        short = dict(
            zip(sorted(fields - kept - declared), ("_" + letter for letter in ascii_lowercase), strict=False)
        )
        for node in uses:
            node.attr = short.get(node.attr, node.attr)


def _shorten_parameters(function: ast.FunctionDef, kept: set[str | None]) -> None:
    names = _all(ast.Name, [function])
    parameters = _all(ast.arg, [function])
    taken = {node.id for node in names} | {node.arg for node in parameters}
    free = (letter for letter in ascii_lowercase if letter not in taken)
    own = {node.arg for node in _all(ast.arg, [function.args])}
    short = dict(zip(sorted(own - kept), free, strict=False))
    for name in names:
        name.id = short.get(name.id, name.id)
    for parameter in parameters:
        parameter.arg = short.get(parameter.arg, parameter.arg)


def _all(kind: type[Node], trees: Iterable[ast.AST]) -> list[Node]:
    return [node for tree in trees for node in ast.walk(tree) if isinstance(node, kind)]
