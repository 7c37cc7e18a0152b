"""Installs Pytifex into an environment of its own, building its wheel if there is none yet."""

import hashlib
import os
import platform
import shutil
import sys
import tomllib
from pathlib import Path
from typing import Any

from runner import SOURCE, Failure, given, own_folder, run_logged

# The calling workflow sets these for its own project.
FOREIGN_SETTINGS = ("RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS", "CARGO_BUILD_TARGET", "PYTHONPATH")


def command() -> Path:
    """The installed `pytifex`."""
    return own_folder() / "environment/bin/pytifex"


def wheel_folder() -> Path:
    """Holds the wheel that was built, in this run or in the one that filled the cache."""
    return own_folder() / f"wheel-{source_hash()}"


def source_hash() -> str:
    """A hash of all that goes into the wheel. A branch or a tag in `uses:` may have moved."""
    included = [name[1:] for name in _package()["include"] if name.startswith("/")]
    digest = hashlib.sha256(repr(platform.libc_ver()).encode())
    for name in ["Cargo.toml", "Cargo.lock", "pyproject.toml", "python", *included]:
        for path in sorted([*SOURCE.glob(name), *SOURCE.glob(f"{name}/**/*")]):
            if path.is_file() and path.suffix != ".md":
                digest.update(bytes(path.relative_to(SOURCE)))
                digest.update(hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:20]


def install() -> None:
    """Install the wheel of the input `wheel`, or else the one of this revision."""
    environment = command().parent.parent
    _run("create an environment", sys.executable, "-I", "-m", "venv", "--clear", str(environment))
    pip = [str(environment / "bin/python"), "-I", "-m", "pip", "--disable-pip-version-check"]
    wheel = _given_wheel() if given("wheel") else str(_built_wheel(pip))
    _run(f"install {wheel}", *pip, "install", "--no-deps", "--no-index", wheel)


def _given_wheel() -> str:
    wheel = given("wheel")
    if "://" in wheel:
        return wheel
    # A relative path starts at the checkout, and pip runs elsewhere.
    path = Path(wheel).absolute()
    found = [path] if path.is_file() else list(path.glob("pytifex-*.whl"))
    if len(found) != 1:
        raise Failure(f"The input `wheel` must name a wheel or a folder with one, not `{wheel}`.")
    return str(found[0])


def _built_wheel(pip: list[str]) -> Path:
    folder = wheel_folder()
    if not any(folder.glob("*.whl")):
        rust = {}
        if not _has_recent_rust() and shutil.which("rustup"):
            version = _package()["rust-version"]
            options = ["--profile", "minimal", "--no-self-update"]
            _run(f"install Rust {version}", "rustup", "toolchain", "install", version, *options)
            rust = {"RUSTUP_TOOLCHAIN": version}
        _run("build Pytifex", *pip, "wheel", "--no-deps", "--wheel-dir", str(folder), ".", **rust)
    return next(folder.glob("*.whl"))


def _has_recent_rust() -> bool:
    if not shutil.which("rustc"):
        return False
    # It prints `rustc 1.95.0 (...)`.
    status, printed = run_logged(["rustc", "--version"], os.environ, SOURCE)
    return status == 0 and _numbers(printed.split()[1]) >= _numbers(_package()["rust-version"])


def _numbers(version: str) -> list[int]:
    return [int(number) for number in version.split(".")[:2]]


def _package() -> dict[str, Any]:
    package: dict[str, Any] = tomllib.loads((SOURCE / "Cargo.toml").read_text("utf-8"))["package"]
    return package


def _run(purpose: str, *words: str, **settings: str) -> None:
    """Run in Pytifex's folder, so that the checkout's settings for Cargo and rustup are unread."""
    kept = {name: value for name, value in os.environ.items() if name not in FOREIGN_SETTINGS}
    status, _ = run_logged(list(words), kept | settings, SOURCE)
    if status != 0:
        raise Failure(f"Could not {purpose}. The step's log says why.")
