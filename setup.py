"""Builds the Cython modules.

LLK_DEBUG=1 turns on bounds checks and assertions. CYTHON_CACHE_DIR names a folder in which builds
share the C that Cython writes.
"""

import gc
import os
import re
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

gc.disable()  # Cython makes many objects and frees few, so collecting only slows it

DEBUG = os.environ.get("LLK_DEBUG", "0") not in ("", "0")
JOBS = min(os.cpu_count() or 1, 8)
# Python's own flags may say -O2 and -fwrapv, which both slow the hot loops. So does the
# vectoriser, which packs small structs into vector registers only to unpack them again.
OPTIMISE = ["-O1", "-g"] if DEBUG else ["-O3", "-g0", "-fno-tree-vectorize"]
FLAGS = [] if os.name == "nt" else [*OPTIMISE, "-fno-wrapv", "-Wno-unused-function"]


def size_with_includes(source: Path) -> int:
    included = re.findall(r'^include "(.*)"', source.read_text("utf-8"), re.MULTILINE)
    return sum((source.parent / name).stat().st_size for name in (source.name, *included))


# The largest modules go first, so that no core is left to build one alone at the end.
extensions = [
    Extension(
        ".".join(source.with_suffix("").parts[1:]),
        [source.as_posix()],
        include_dirs=["src/llk/_support"],
        depends=["src/llk/_support/platform.h", "src/llk/_support/vectors.h"],
        define_macros=[("LLK_DEBUG", "1")] if DEBUG else [],
        extra_compile_args=FLAGS,
    )
    for source in sorted(Path("src/llk").rglob("*.pyx"), key=size_with_includes, reverse=True)
]
directives = {
    "language_level": 3,
    "boundscheck": DEBUG,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "annotation_typing": False,
    "binding": False,  # plain built-in methods are the cheapest to call
}
# Each flavour has its own folder, so that neither is ever linked from the other's objects.
folder = "build/debug" if DEBUG else "build/release"

if __name__ == "__main__":  # Cython's worker processes may import this file
    setup(
        ext_modules=cythonize(
            extensions,
            build_dir=folder,
            include_path=["src"],
            compiler_directives=directives,
            cache=os.environ.get("CYTHON_CACHE_DIR", False),
            nthreads=JOBS,
        ),
        options={"build": {"build_base": folder}, "build_ext": {"parallel": str(JOBS)}},
    )
