"""Imports point down the layers of docs/architecture.md, and never in a circle."""

import graphlib
import pickle
import pickletools
import re
from collections import Counter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import llk

SOURCE = Path(__file__).resolve().parents[1] / "src"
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
    {"_game", "_bot"},
    {"_cli", "_window"},
    {"__init__", "__main__"},
]
IMPORT = re.compile(r"^\s*from ([\w.]+) c?import (\([^)]*\)|.*)", re.MULTILINE)
INCLUDE = re.compile(r'^include "(.*)"', re.MULTILINE)
USES = re.compile(r"^# Uses (.*)", re.MULTILINE)
PROSE = re.compile(r'"""[\s\S]*?"""|"[^"\n]*"|#.*')
TYPE = re.compile(r"^cp?def (?:struct|enum|class) (\w+).*:|^ctypedef \w+ (?:\(\*)?(\w+)", re.M)
FUNCTION_OR_VARIABLE = re.compile(r"^c?def [^(=\n]*?(\w+)(?:\(| =)|^([A-Z_]+) =", re.MULTILINE)
ENUM = re.compile(r"^cp?def enum.*\n((?: .*\n)+)", re.MULTILINE)
# A name in small letters counts only where it is called, since it may be a local variable's too.
USED_NAME = re.compile(r"(?<![\w.])(?:[A-Z]\w*|\w+_t\b|\w+(?=\())")

PYTHON, CYTHON = (".py", ".pyi"), (".pyx", ".pxd", ".pxi")
TEXTS = {
    path: path.read_text("utf-8") for path in SOURCE.rglob("*") if path.suffix in PYTHON + CYTHON
}


def name_of(path):
    return ".".join(path.relative_to(SOURCE).with_suffix("").parts)


def files_listed(pattern, path):
    names = [name for line in pattern.findall(TEXTS[path]) for name in line.split(", ")]
    return {(path.parent / name).resolve() for name in names}


def files_of(module):
    """They share one namespace, so the compiler cannot tell which of them uses which."""
    return {module, module.with_suffix(".pxd"), *files_listed(INCLUDE, module)} & TEXTS.keys()


def names_matching(pattern, path):
    return {match[match.lastindex] for match in pattern.finditer(PROSE.sub("", TEXTS[path]))}


def names_defined(path):
    members = re.sub("=.*", "", "".join(names_matching(ENUM, path)))
    constants = set(re.findall(r"\w+", members))
    return constants | names_matching(TYPE, path) | names_matching(FUNCTION_OR_VARIABLE, path)


def names_imported(path):
    return {name for _, names in IMPORT.findall(TEXTS[path]) for name in re.findall(r"\w+", names)}


def names_borrowed(path):
    """Those that a file uses, and neither defines nor imports."""
    used = set(USED_NAME.findall(PROSE.sub("", TEXTS[path])))
    return used - names_defined(path) - names_imported(path)


def imports():
    """What each file imports, cimports, includes or uses, lazily or for type checking too."""
    graph = {name_of(path): set() for path in TEXTS}
    for path, text in TEXTS.items():
        name = name_of(path)
        for source, members in IMPORT.findall(text):
            target = resolve_name(source, name.rpartition(".")[0])
            modules = {f"{target}.{member}" for member in re.findall(r"\w+", members)} & set(graph)
            if target.partition(".")[0] == "llk":
                graph[name] |= modules or {target if target in graph else f"{target}.__init__"}
        if path.suffix in CYTHON:
            others = files_listed(INCLUDE, path) | files_listed(USES, path)
            # A module's .pxd file has the module's name, so using it would look like a circle.
            graph[name] |= {name_of(other) for other in others if other.suffix == ".pxi"}
    return graph


def layer(module):
    return next(depth for depth, parts in enumerate(LAYERS) if module.split(".")[1] in parts)


MODULES = sorted(path for path in TEXTS if path.suffix == ".pyx")


def test_imports_point_down():
    edges = [(module, used) for module, uses in imports().items() for used in uses]
    assert len(edges) > 200
    assert [(module, used) for module, used in edges if layer(used) > layer(module)] == []


def test_no_modules_import_each_other():
    graph = imports()
    assert set(graphlib.TopologicalSorter(graph).static_order()) == set(graph)


def test_each_included_file_is_in_one_module():
    included = [path for module in MODULES for path in files_listed(INCLUDE, module)]
    assert sorted(included) == sorted(path for path in TEXTS if path.suffix == ".pxi")


@pytest.mark.parametrize("module", MODULES, ids=name_of)
def test_included_files_say_which_others_they_use(module):
    defined = {path: names_defined(path) for path in files_of(module)}
    declared = defined.get(module.with_suffix(".pxd"), set())
    for path in files_listed(INCLUDE, module):
        borrowed = names_borrowed(path)
        used = {other for other in defined if borrowed & defined[other] - declared}
        if borrowed & declared:
            used.add(module.with_suffix(".pxd"))
        assert module not in used, f"{path.name} uses the module that includes it"
        assert files_listed(USES, path) == used, f"the `# Uses` line of {path.name} is wrong"
        assert all(layer(name_of(other)) <= layer(name_of(path)) for other in used)


@pytest.mark.parametrize("module", MODULES, ids=name_of)
def test_no_file_leans_on_the_imports_of_another(module):
    imported = set().union(*map(names_imported, files_of(module)))
    for path in files_of(module):
        assert names_borrowed(path) & imported == set(), f"{path.name} should import these"


def test_no_two_compiled_types_share_a_name():
    compiled = {name_of(path): set() for path in TEXTS}
    for path in TEXTS:  # a class stands in both its .pxd and its .pyx file
        if path.suffix in CYTHON:
            compiled[name_of(path)] |= names_matching(TYPE, path)
    counts = Counter(name for names in compiled.values() for name in names)
    assert len(counts) > 50
    assert [name for name, count in counts.items() if count > 1] == []


def test_new_pickles_name_public_paths_only():
    board = llk.Board([[1, 1]])
    things = [getattr(llk, name) for name in llk.__all__ if callable(getattr(llk, name))]
    things += [board, llk.solve(board), llk.Game(board=board).click((0, 0)), llk.Game(seed=1)]
    texts = {text for _, text, _ in pickletools.genops(pickle.dumps(things)) if type(text) is str}
    assert {text for text in texts if text.startswith("llk")} == {"llk"}


def test_the_paths_that_released_pickles_name_still_resolve():
    for module, name in (("_solver", "Status"), ("_game", "Event")):
        assert pickle.loads(f"cllk.{module}\n{name}\n.".encode()) is getattr(llk, name)
