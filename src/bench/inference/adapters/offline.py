"""Lets HeaderGen start without a network, and in seconds. Its analysis is left as it is."""

import contextlib
import pickle
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any


class Libraries(dict[str, Any]):
    """HeaderGen's table of stubs by library, each parsed by its own code when first asked for."""

    def __init__(self, typestubs: Any) -> None:
        self.typestubs = typestubs

    def __contains__(self, library: object) -> bool:
        return library in self.typestubs.ML_MODULES

    def __missing__(self, library: str) -> Any:
        typestubs, folder = self.typestubs, self.typestubs.ML_MODULES[library]
        stubs = self[library] = typestubs.pygtrie.StringTrie(separator=".")
        for path in Path(folder).rglob("*.pyi"):
            # HeaderGen too skips a stub that it cannot read.
            with contextlib.suppress(Exception):
                name = typestubs.get_relative_module_name(path, library, folder)
                stubs[name] = typestubs.parse_pyi_file(path, name)
        return stubs


def refuse_network(event: str, arguments: tuple[object, ...]) -> None:
    if event in ("socket.connect", "socket.getaddrinfo"):
        raise ConnectionRefusedError("HeaderGen runs without a network")


def prepare_headergen() -> None:
    # It asks a server on a fixed local port about library calls, and goes on if that is refused.
    sys.addaudithook(refuse_network)

    # Its classifier of notebook cells downloads NLTK data when it is imported. Types do not depend
    # on the classifier, so an object with no methods takes its place.
    name = "framework_models.ml_function_classifier.MLFunctionClassifier"
    sys.modules[name] = ModuleType(name)
    vars(sys.modules[name])["MLFunctionClassifier"] = object

    # Unless it finds this file, it spends minutes on parsing the stubs of every library.
    package = find_spec("pycg_extended")
    folders = package.submodule_search_locations if package else None
    for folder in folders or ():
        saved = Path(folder, "machinery", "pytd_cache.pickle")
        if not saved.exists():
            saved.write_bytes(pickle.dumps({}))
    typestubs = import_module("pycg_extended.machinery.typestubs")
    vars(typestubs)["PYTD_CACHE"] = Libraries(typestubs)
