"""Imports mypy once, and runs its command line in a fresh fork for each request.

No fork sees what an earlier one did, so mypy checks exactly as it does when it is started afresh.
The one argument is the interpreter that mypy will be given as `--python-executable`.
"""

import sys

# With `-c` this is the current folder, which will hold programs. None of them may ever be imported.
if sys.path and sys.path[0] == "":
    del sys.path[0]

import contextlib
import gc
import importlib
import json
import os
from collections.abc import Callable
from typing import NoReturn, TypedDict

# What some releases import only once they have started to check.
LATE_IMPORTS = ["sqlite3", "mypy.nativeparse", "mypy.plugins.default"]


class Request(TypedDict):
    folder: str
    arguments: list[str]
    stdout: str
    stderr: str


def load_mypy(interpreter: str) -> Callable[[], None]:
    entry: Callable[[], None] = importlib.import_module("mypy.__main__").console_entry
    for name in LATE_IMPORTS:
        with contextlib.suppress(ImportError):
            importlib.import_module(name)
    # mypy starts the interpreter to ask for its search path, and remembers the answer.
    with contextlib.suppress(AttributeError):
        importlib.import_module("mypy.modulefinder").get_search_dirs(interpreter)
    # The collector would otherwise write to every object, and each fork would copy their pages.
    gc.freeze()
    return entry


def read_request() -> Request | None:
    header = sys.stdin.buffer.readline()
    if not header:
        return None
    sys.stdin.buffer.readline()
    request: Request = json.loads(sys.stdin.buffer.read(int(header.split()[1])))
    return request


def check(entry: Callable[[], None], request: Request) -> NoReturn:
    status = 2
    try:
        os.chdir(request["folder"])
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        for stream, path in [(1, request["stdout"]), (2, request["stderr"])]:
            os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), stream)
        sys.argv = ["mypy", *request["arguments"]]
        entry()
        status = 0
    except SystemExit as ending:
        status = ending.code if isinstance(ending.code, int) else int(ending.code is not None)
    except BaseException:
        sys.excepthook(*sys.exc_info())
    finally:
        with contextlib.suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(status)


def serve() -> None:
    entry = load_mypy(sys.argv[1])
    while request := read_request():
        child = os.fork()
        if child == 0:
            check(entry, request)
        reply = json.dumps({"status": os.waitpid(child, 0)[1]})
        os.write(1, f"Content-Length: {len(reply)}\r\n\r\n{reply}".encode())


if __name__ == "__main__":
    serve()
