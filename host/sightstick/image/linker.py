"""Joins the modules that play needs into one, and writes constants where they are used.

MicroPython keeps each module, each imported name and each constant's name in the heap. Linking frees that,
so the source can stay in small files. Modules that are imported later stay apart, and take their imports
from the joined one. Functions keep their names, so that a crash report can be read.
"""

import ast
import builtins
from typing import Any

from sightstick.image.modules import SCOPES, Constant, Global, Module, Package, bound_names
from sightstick.image.shorten import shorten

_ARITHMETIC = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop)
# A builtin is looked for among the globals first, and in so large a table a miss is slow.
_BUILTINS = "from builtins import abs, complex, int, isinstance, len, max, min, round\n"


def link(package: Package, root_name: str) -> dict[str, str]:
    """Each remaining file's source, by its path. The root takes in all that it imports at its top."""
    for module in package.import_order(package):
        _take_constants(package, module)
    shorten(package)
    root = _File(package, package.import_order([root_name]))
    late = [_File(package, [module], root) for module in package.values() if module not in root.members]
    sources = {file.head.file: file.source() for file in [root, *late] if file.head.body}
    sources[root.head.file] = _BUILTINS + sources[root.head.file]
    return sources


def _take_constants(package: Package, module: Module) -> None:
    for node in list(module.body):
        match node:
            case ast.Assign([ast.Name(name)]) if name.isupper():
                copy = ast.parse(ast.unparse(node.value), mode="eval").body
                value = _Respeller(_File(package, [module]), module).visit(copy)
                if all(isinstance(part, _ARITHMETIC) for part in ast.walk(value)):
                    constant = eval(ast.unparse(value))
                    if isinstance(constant, Constant):
                        module.constants[name] = constant
                        module.body.remove(node)


class _File:
    """One namespace: its members' globals, and what they import from outside it."""

    def __init__(self, package: Package, members: list[Module], root: "_File | None" = None) -> None:
        self.package, self.members, self.head, self._root = package, members, members[-1], root or self
        # The head's own names stay as written, since they may be asked for by name.
        self._spellings = {package.origin(place): name for name, place in self.head.imports.items()}
        self._spellings |= {Global(self.head.name, name): name for name in self.head.defined}
        self._taken: set[str] = set()

    def source(self) -> str:
        scopes = [
            node for m in self.members for top in m.body for node in ast.walk(top) if isinstance(node, SCOPES)
        ]
        self._taken = {name for scope in scopes for name in bound_names(ast.iter_child_nodes(scope))}
        body = [
            ast.unparse(_Respeller(self, module).visit(node))
            for module in self.members
            for node in module.body
        ]
        inside = {module.name for module in self.members}
        imports = [
            self.import_line(name, place)
            for place, name in self._spellings.items()
            if place.module not in inside
            and self.package.constant(place) is None
            and (place.name or place.module not in self.package)
        ]
        return "\n".join(imports + body) + "\n"

    def spelling(self, place: Global) -> str:
        if place not in self._spellings:
            name = place.name or place.module
            while name in self._taken or name in self._spellings.values() or hasattr(builtins, name):
                name += "_"
            self._spellings[place] = name
        return self._spellings[place]

    def import_line(self, name: str, place: Global) -> str:
        if (constant := self.package.constant(place)) is not None:
            return f"{name} = {constant!r}"
        if self.package.get(place.module) in self._root.members:
            return f"from {self._root.head.name} import {self._root.spelling(place)} as {name}"
        return (
            f"from {place.module} import {place.name} as {name}"
            if place.name
            else f"import {place.module} as {name}"
        )


class _Respeller(ast.NodeTransformer):
    """Rewrites one module's uses of globals for the file that it goes into."""

    def __init__(self, file: _File, module: Module) -> None:
        self._file, self._package, self._module = file, file.package, module
        self._locals: set[str] = set()  # of the functions round this node
        self._class_names: set[str] = set()  # seen in a class's body, but not in its methods

    def visit(self, node: ast.AST) -> Any:
        if not isinstance(node, SCOPES):
            return super().visit(node)
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and (place := self._global(node.name)):
            node.name = self._file.spelling(place)
        outer = self._locals, self._class_names
        bound = set(bound_names(ast.iter_child_nodes(node)))
        is_class = isinstance(node, ast.ClassDef)
        self._locals, self._class_names = (self._locals, bound) if is_class else (self._locals | bound, set())
        self.generic_visit(node)
        self._locals, self._class_names = outer
        return node

    def visit_arg(self, node: ast.arg) -> ast.arg:
        return node  # only viper reads an annotation, and it needs the word as written

    def visit_Name(self, node: ast.Name) -> ast.expr:
        place = self._global(node.id)
        return self._use(place) if place else node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        place = self._global(node.value.id) if isinstance(node.value, ast.Name) else None
        if place and not place.name and place.module in self._package:
            return self._use(self._package.origin(Global(place.module, node.attr)))
        return self.generic_visit(node)

    def visit_Assign(self, node: ast.Assign) -> ast.Assign:
        self.generic_visit(node)
        if isinstance(node.value, ast.Tuple) and len(node.value.elts) > 1:
            # `a, b = b, a` makes no tuple, but only without the brackets that `unparse` would add.
            node.value = ast.Name(", ".join(map(ast.unparse, node.value.elts)))
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        is_const = isinstance(node.func, ast.Name) and node.func.id == "const"
        return self.visit(node.args[0]) if is_const else self.generic_visit(node)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> list[ast.stmt]:
        places = self._module.imported_by(node).items()
        return ast.parse(
            "\n".join(self._file.import_line(n, self._package.origin(p)) for n, p in places)
        ).body

    def _global(self, name: str) -> Global | None:
        known = name in self._module.defined or name in self._module.imports
        if not known or name in self._locals or name in self._class_names:
            return None
        return self._package.origin(Global(self._module.name, name))

    def _use(self, place: Global) -> ast.expr:
        constant = self._package.constant(place)
        text = self._file.spelling(place) if constant is None else repr(constant)
        return ast.parse(text, mode="eval").body
