from collections import deque
from contextlib import suppress


def spelled1() -> None:
    step1: tuple[str, ...] = ("a", "b c")
    step2: list[tuple[str, ...]] = [step1]
    step3: list[tuple[str, ...]] = step2 * 1
    step4: deque[tuple[str, ...]] = deque(step3)
    result: deque[tuple[str, ...]] = step4.copy()
    print(result)


def partly1() -> None:
    step1: list[tuple[str, ...]] = [("a", "b c")] * 1
    step2 = deque(step1)
    result: deque[tuple[str, ...]] = step2.copy()
    print(result)


def erased1() -> None:
    result: deque[tuple[str, ...]] = deque([("a", "b c")] * 1).copy()
    print(result)


def spelled2(results: list[list[bytes]]) -> None:
    step1: set[bytes] = {b"a", b"a"}
    step2: list[object] = [3, "a"]
    step3: set[object] = {*step2}
    step4: set[bytes] = step1 & step3
    def step5(a: bytes) -> bool:
        return "a".startswith(("b c",), 3)
    results.append(sorted(step4, key=step5))


def partly2(results: list[list[bytes]]) -> None:
    step1: list[object] = [3, "a"]
    step2: set[object] = {*step1}
    step3: set[bytes] = {b"a", b"a"} & step2
    results.append(sorted(step3, key=lambda a: "a".startswith(("b c",), 3)))


def erased2(results: list[list[bytes]]) -> None:
    results.append(sorted({b"a", b"a"} & {*[3, "a"]}, key=lambda a: "a".startswith(("b c",), 3)))


with suppress(LookupError, StopIteration, ValueError):
    spelled1()
with suppress(LookupError, StopIteration, ValueError):
    partly1()
with suppress(LookupError, StopIteration, ValueError):
    erased1()
with suppress(LookupError, StopIteration, ValueError):
    spelled2([])
with suppress(LookupError, StopIteration, ValueError):
    partly2([])
with suppress(LookupError, StopIteration, ValueError):
    erased2([])
