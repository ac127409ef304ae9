"""The firmware's modules as syntax trees, and where each top-level name is defined."""

import ast
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.util import resolve_name
from pathlib import Path

Constant = int | float | str | bytes
SCOPES = (
    ast.FunctionDef,
    ast.Lambda,
    ast.ClassDef,
    ast.ListComp,
    ast.SetComp,
    ast.DictComp,
    ast.GeneratorExp,
)


@dataclass(frozen=True)
class Global:
    """A top-level name in a module. With no name, the module itself."""

    module: str
    name: str = ""


class Module:
    def __init__(self, path: Path, top_folder: Path) -> None:
        self.file = path.relative_to(top_folder).as_posix()
        self.package = self.file.rpartition("/")[0].replace("/", ".")
        self.name = self.package if path.stem == "__init__" else f"{self.package}.{path.stem}"
        self.imports: dict[str, Global] = {}
        self.constants: dict[str, Constant] = {}
        self.body: list[ast.stmt] = []
        for node in ast.parse(path.read_bytes()).body:
            match node:
                case ast.ImportFrom(module="compat"):
                    pass  # words that only the compiler reads
                case ast.Import() | ast.ImportFrom():
                    self.imports |= self.imported_by(node)
                case ast.Expr(ast.Constant()) | ast.If(ast.Name("TYPE_CHECKING")):
                    pass
                case ast.Assign([ast.Name("TYPE_CHECKING" | "__all__")]):
                    pass
                case _:
                    self.body.append(node)
        self.defined = set(bound_names(self.body))

    def imported_by(self, node: ast.Import | ast.ImportFrom) -> dict[str, Global]:
        if isinstance(node, ast.Import):
            return {alias.asname or alias.name: Global(alias.name) for alias in node.names}
        source = resolve_name("." * node.level + (node.module or ""), self.package)
        return {alias.asname or alias.name: Global(source, alias.name) for alias in node.names}


class Package(dict[str, Module]):
    def origin(self, place: Global) -> Global:
        """Follows imports to where a name is defined."""
        module, submodule = self.get(place.module), f"{place.module}.{place.name}"
        if module and module.imports.get(place.name, place) != place:
            return self.origin(module.imports[place.name])
        return (
            Global(submodule)
            if submodule in self and not (module and place.name in module.defined)
            else place
        )

    def constant(self, place: Global) -> Constant | None:
        return self[place.module].constants.get(place.name) if place.module in self else None

    def import_order(self, names: Iterable[str]) -> list[Module]:
        """These modules and all that they import at their tops, each after those that it needs."""
        order: list[Module] = []
        entered: set[str] = set()

        def enter(name: str) -> None:
            if name in self and name not in entered:
                entered.add(name)
                for place in self[name].imports.values():
                    enter(self.origin(place).module)
                order.append(self[name])

        for name in names:
            enter(name)
        return order


def bound_names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The names that these nodes bind in their own scope."""
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.ExceptHandler(name=str(name)):
                yield name
            case ast.FunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.alias(name, asname):
                yield asname or name
        if not isinstance(node, SCOPES):
            yield from bound_names(ast.iter_child_nodes(node))
