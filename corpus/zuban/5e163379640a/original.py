import asyncio
from contextlib import suppress


async def spelled1() -> list[tuple[str, ...] | tuple[int, str]]:
    step1: tuple[int, str] = (1, "b c")
    step2: list[tuple[int, str]] = [step1]
    step3: tuple[str, ...] = ("a",)
    step4: tuple[str, ...] = ("b c", "b c")
    step5: list[tuple[str, ...]] = [step3, step4]
    step6: tuple[str, ...] = ("a", "b c")
    step7: tuple[str, ...] = ("a",)
    step8: list[tuple[str, ...]] = [step6, step7]
    step9: tuple[list[tuple[str, ...]], ...] = (step5, step8)
    step10: list[tuple[str, ...]] = [item for row in step9 for item in row]
    first, _ = await asyncio.gather(asyncio.sleep(0, step2 + step10), asyncio.sleep(0))
    return first


async def partly1() -> list[tuple[str, ...] | tuple[int, str]]:
    step1: tuple[str, ...] = ("a",)
    step2: tuple[str, ...] = ("b c", "b c")
    step3: tuple[str, ...] = ("a", "b c")
    step4: tuple[list[tuple[str, ...]], ...] = ([step1, step2], [step3, ("a",)])
    first, _ = await asyncio.gather(asyncio.sleep(0, [(1, "b c")] + [item for row in step4 for item in row]), asyncio.sleep(0))
    return first


async def erased1() -> list[tuple[str, ...] | tuple[int, str]]:
    first, _ = await asyncio.gather(asyncio.sleep(0, [(1, "b c")] + [item for row in ([("a",), ("b c", "b c")], [("a", "b c"), ("a",)]) for item in row]), asyncio.sleep(0))
    return first


def spelled2() -> None:
    step1: set[float] = {0.25, 1.5}
    step2: set[object] = {"a", 3}
    step3: set[float] = step1 & step2
    result: list[float] = list(step3)
    print(result)


def partly2() -> None:
    step1: set[object] = {"a", 3}
    result: list[float] = list({0.25, 1.5} & step1)
    print(result)


def erased2() -> None:
    result: list[float] = list({0.25, 1.5} & {"a", 3})
    print(result)


with suppress(LookupError, StopIteration, ValueError):
    spelled1().close()
with suppress(LookupError, StopIteration, ValueError):
    partly1().close()
with suppress(LookupError, StopIteration, ValueError):
    erased1().close()
with suppress(LookupError, StopIteration, ValueError):
    spelled2()
with suppress(LookupError, StopIteration, ValueError):
    partly2()
with suppress(LookupError, StopIteration, ValueError):
    erased2()
