"""The worker's side in Python: imports packages once, and runs a request in a child."""

import gc
import importlib.abc
import importlib.util
import json
import mmap
import os
import random
import signal
import site
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.machinery import ModuleSpec
from types import ModuleType

type Function = Callable[..., None]

# What most programs import, and would otherwise pay for each time.
COMMON_MODULES = (
    "abc",
    "asyncio",
    "collections.abc",
    "dataclasses",
    "decimal",
    "enum",
    "inspect",
    "pathlib",
    "typing",
    "typing_extensions",
)

fork = os.fork

OBSERVING = mmap.mmap(-1, 1)
"""One byte that a child shares with its supervisor. While it is 1, time is not the program's."""


class Packages:
    """Finds and loads the modules that are compiled into the binary."""

    def __init__(self) -> None:
        self.sources: dict[str, str] = {}
        self.packages: set[str] = set()

    def find_spec(
        self, name: str, _path: Sequence[str] | None, _target: ModuleType | None = None, /
    ) -> ModuleSpec | None:
        """Claim a module if its source was sent."""
        if name not in self.sources:
            return None
        return importlib.util.spec_from_loader(name, Loader(), is_package=name in self.packages)


class Loader(importlib.abc.Loader):
    """Runs a module from its source in memory."""

    def exec_module(self, module: ModuleType) -> None:
        """Fill the module in."""
        name = module.__name__
        path = f"<pytifex>/{name.replace('.', '/')}.py"
        exec(compile(PACKAGES.sources[name], path, "exec", dont_inherit=True), vars(module))


PACKAGES = Packages()


def prepare(site_packages: str, runs_programs: bool) -> list[str]:
    """Set the interpreter up for programs, and return the folders they import from."""
    os.environ.clear()
    sys.argv[:] = ["program.py"]
    sys.path.append(site_packages)
    sys.meta_path.insert(0, PACKAGES)
    # The built-ins that a normal start would add, without its site folders.
    site.setquit()
    site.setcopyright()
    site.sethelper()
    for name in COMMON_MODULES if runs_programs else ():
        with suppress(ModuleNotFoundError):
            importlib.import_module(name)
    return sys.path


def load(package: str, modules: list[tuple[str, str]], preload: list[str]) -> None:
    """Make a package importable, and import what it wants ready before each fork."""
    for path, text in {"__init__": "", **dict(modules)}.items():
        name = f"{package}/{path}".removesuffix("/__init__").replace("/", ".")
        PACKAGES.sources[name] = text
        if path.endswith("__init__"):
            PACKAGES.packages.add(name)
    for name in preload:
        own = f"{package}.{name}"
        importlib.import_module(own if own in PACKAGES.sources else name)
    # A child's collector would otherwise touch, and so copy, every inherited object.
    gc.freeze()


def resolve(path: str) -> Function:
    """Import `package.module.function`."""
    module, _, name = path.rpartition(".")
    function: Function = getattr(importlib.import_module(module), name)
    return function


def run(function: Function, request: str, pipe: int, token: str, observes: bool) -> None:
    """Serve one request in a confined child, writing the token and JSON for each reply."""
    # Bound now, because the program may replace them in their modules.
    write, getpid, leave = os.write, os.getpid, os._exit
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode
    lock, own_id = threading.RLock(), getpid()

    def send(data: bytes) -> None:
        if getpid() != own_id:
            leave(0)  # A copy made by an unsandboxed program's `fork`.
        with lock:
            while data:
                data = data[write(pipe, data) :]

    def report(kind: str, value: object) -> None:
        send(f"{token}{encode({kind: value})}\n".encode(errors="replace"))

    out_of_memory = token.encode() + b'{"End":"MemoryLimit"}\n'
    sys.dont_write_bytecode = True
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    random.seed(0)
    flag = [OBSERVING] if observes else []
    try:
        function(json.loads(request), lambda reply: report("Reply", reply), *flag)
        report("End", "Finished")
    except MemoryError:
        send(out_of_memory)
    except BaseException:
        report("End", {"Internal": traceback.format_exc()})
