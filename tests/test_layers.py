"""Imports point down the layers of docs/architecture.md, and never in a circle."""

import graphlib
import pickle
import pickletools
import re
from importlib.util import resolve_name
from pathlib import Path

import llk

SOURCE = Path(__file__).parents[1] / "src"
LAYERS = [
    {"_support"},
    {"_grid"},
    {"_paths"},
    {"_pathfind"},
    {"_pictures"},
    {"_board"},
    {"_solver"},
    {"_dealing"},
    {"_batch", "_formats", "_screenshots"},
    {"_game"},
    {"_cli", "_window"},
    {"__init__", "__main__"},
]
IMPORT = re.compile(r"^\s*from (\.[\w.]*|llk[\w.]*) c?import (\([^)]*\)|.*)", re.MULTILINE)


def imports():
    """The modules that each module imports or cimports, lazily or for type checking too."""
    files = [
        path for path in SOURCE.rglob("*.p*") if path.suffix in (".py", ".pyi", ".pyx", ".pxd")
    ]
    names = {path: ".".join(path.relative_to(SOURCE).with_suffix("").parts) for path in files}
    graph = {name: set() for name in names.values()}
    for path, name in names.items():
        for source, members in IMPORT.findall(path.read_text("utf-8")):
            target = resolve_name(source, name.rpartition(".")[0])
            modules = {f"{target}.{member}" for member in re.findall(r"\w+", members)} & set(graph)
            graph[name] |= modules or {target if target in graph else f"{target}.__init__"}
    return graph


def layer(module):
    return next(depth for depth, parts in enumerate(LAYERS) if module.split(".")[1] in parts)


def test_imports_point_down():
    edges = [(module, used) for module, uses in imports().items() for used in uses]
    assert len(edges) > 200
    assert [(module, used) for module, used in edges if layer(used) > layer(module)] == []


def test_no_modules_import_each_other():
    graph = imports()
    assert set(graphlib.TopologicalSorter(graph).static_order()) == set(graph)


def test_new_pickles_name_public_paths_only():
    board = llk.Board([[1, 1]])
    things = [getattr(llk, name) for name in llk.__all__ if callable(getattr(llk, name))]
    things += [board, llk.solve(board), llk.Game(board=board).click((0, 0)), llk.Game(seed=1)]
    texts = {text for _, text, _ in pickletools.genops(pickle.dumps(things)) if type(text) is str}
    assert {text for text in texts if text.startswith("llk")} == {"llk"}


def test_the_paths_that_released_pickles_name_still_resolve():
    for module, name in (("_solver", "Status"), ("_game", "Event")):
        assert pickle.loads(f"cllk.{module}\n{name}\n.".encode()) is getattr(llk, name)
