from collections.abc import Sequence
from contextlib import suppress


def spelled1(given: frozenset[tuple[str, ...]] | None) -> frozenset[tuple[str, ...]]:
    step1: tuple[str, ...] = ("b c", "a")
    step2: tuple[str, ...] = ("a", "a")
    step3: list[tuple[str, ...] | None] = [step1, step2]
    step4: list[tuple[str, ...]] = [item for item in step3 if item is not None]
    return given or frozenset(step4)


def partly1(given: frozenset[tuple[str, ...]] | None) -> frozenset[tuple[str, ...]]:
    step1: tuple[str, ...] = ("a", "a")
    return given or frozenset([item for item in [("b c", "a"), step1] if item is not None])


def erased1(given: frozenset[tuple[str, ...]] | None) -> frozenset[tuple[str, ...]]:
    return given or frozenset([item for item in [("b c", "a"), ("a", "a")] if item is not None])


def spelled2(results: dict[str, Sequence[str]]) -> None:
    results["k"] = "a".strip()


with suppress(LookupError, StopIteration, ValueError):
    spelled1(None)
with suppress(LookupError, StopIteration, ValueError):
    partly1(None)
with suppress(LookupError, StopIteration, ValueError):
    erased1(None)
with suppress(LookupError, StopIteration, ValueError):
    spelled2({})
