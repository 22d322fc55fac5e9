#!/usr/bin/env python3
"""Run llk from this folder, setting up whatever is missing in a private environment.

python3 dev.py llk ARGS      the llk command
python3 dev.py python ARGS   a Python that can import llk, and the tools of earlier commands
python3 dev.py test [ARGS]   the tests, on every core; -n0 runs them in one process
python3 dev.py bench [ARGS]  the benchmarks
python3 dev.py lint          ruff, cython-lint and mypy, which need no build
python3 dev.py stubs         stubtest, which compares the .pyi stubs with the compiled modules
"""

import hashlib
import os
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit("llk needs Python 3.11 or later")

import tomllib

ROOT = Path(__file__).resolve().parent
PACKAGE = ROOT / "src/llk"
ENVIRONMENT = ROOT / f".venv-{sysconfig.get_python_version()}{getattr(sys, 'abiflags', '')}"
BIN = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")
# For each command that runs tools, the dependency group in pyproject.toml that lists them.
TOOL_GROUPS = {"test": "test", "bench": "bench", "lint": "lint", "stubs": "lint"}


def succeeds(*command: str) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:  # no such program
        return False


def create_environment() -> None:
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        sys.exit("Python's C headers are missing. On Debian and Ubuntu: apt install python3-dev")
    venv = (sys.executable, "-m", "venv", "--clear", str(ENVIRONMENT))
    # Debian's Python may lack the part of venv that provides pip. Its own pip can stand in.
    if not succeeds(*venv) and not (
        succeeds(*venv, "--without-pip")
        and succeeds(sys.executable, "-m", "pip", "--python", PYTHON, "install", "pip")
    ):
        sys.exit("This Python has no pip to offer. On Debian and Ubuntu: apt install python3-venv")


def install(name: str, fingerprint: bytes, *requirements: str) -> None:
    """Unless the same was installed before."""
    stamp, digest = ENVIRONMENT / f"{name}.stamp", hashlib.sha256(fingerprint).hexdigest()
    has_python = any(link.exists() for link in BIN.glob("python*"))  # it may have been removed
    if has_python and stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Installing {name} into {ENVIRONMENT.name} ...", file=sys.stderr)
    if not succeeds(PYTHON, "-m", "pip", "--version"):
        create_environment()
    pip = [PYTHON, "-m", "pip", "install", *requirements]
    run = subprocess.run(pip, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if run.returncode:
        sys.exit(f"{run.stdout}{run.stderr}\nInstalling {name} failed.")
    stamp.write_text(digest)


def sources(*suffixes: str) -> list[Path]:
    return sorted(path for path in PACKAGE.rglob("*") if path.suffix in suffixes)


def install_llk() -> None:
    inputs = [ROOT / "pyproject.toml", ROOT / "setup.py", *sources(".pyx", ".pxd", ".pxi", ".h")]
    settings = f"{ROOT} {os.environ.get('LLK_DEBUG')}".encode()
    fingerprint = settings + b"".join(map(Path.read_bytes, inputs))
    install("llk", fingerprint, "--editable", f"{ROOT}[screenshots]")


def install_tools(group: str) -> None:
    """The tools come with llk's own libraries, whose types mypy reads even if llk is not built."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    tools = settings["dependency-groups"][group] + settings["project"]["dependencies"]
    install(f"the {group} tools", repr(tools).encode(), *tools)


def module_name(path: Path) -> str:
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)


def copy_as_module(included: Path) -> Path:
    """cython-lint checks only the spacing of a .pxi file, so it gets a copy that ends in .pyx."""
    copy = ROOT / "build/lint" / f"{included.relative_to(PACKAGE)}.pyx"
    copy.parent.mkdir(parents=True, exist_ok=True)
    copy.write_bytes(included.read_bytes())
    return copy


def main(name: str = "", *arguments: str) -> int:
    copies = map(copy_as_module, sources(".pxi")) if name == "lint" else ()
    cython = map(str, [*sources(".pyx", ".pxd"), *copies])
    stubs = map(module_name, sources(".pyi"))
    pytest = ["python", "-m", "pytest"]  # unlike its script, this survives moving the folder
    commands = {
        "llk": [["python", "-m", "llk", *arguments]],
        "python": [["python", *arguments]],
        "test": [[*pytest, "-n", "logical", "--maxprocesses=8", "--dist=worksteal", *arguments]],
        "bench": [[*pytest, "benchmarks", "--benchmark-columns=min,median,max", *arguments]],
        "lint": [
            ["ruff", "check"],
            ["ruff", "format", "--check"],
            ["cython-lint", *cython],
            ["mypy"],
        ],
        "stubs": [
            ["python", "-m", "mypy.stubtest", "--allowlist=tests/stubtest_allowlist.txt", *stubs]
        ],
    }
    if name not in commands:
        sys.exit(__doc__)
    if name != "lint":
        install_llk()
    if is_tool := name in TOOL_GROUPS:
        install_tools(TOOL_GROUPS[name])
    os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"  # for cython-lint
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the command's to handle
    for program, *rest in commands[name]:
        if status := subprocess.call([BIN / program, *rest], cwd=ROOT if is_tool else None):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
