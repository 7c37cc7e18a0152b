from collections.abc import Callable
from typing import Literal


def pick(load: Callable[[], tuple[Literal["put"], str, tuple[bool, ...]] | tuple[Literal["get"], str] | tuple[Literal["all"], list[tuple[bool, ...]]]]) -> tuple[bool, ...] | int:
    match value := load():
        case ("put", str(), item):
            return item
        case "get", key:
            return key.count("k")
        case "all", [*items]:
            return items[0]
        case _:
            raise ValueError


samples: list[tuple[Literal["put"], str, tuple[bool, ...]] | tuple[Literal["get"], str] | tuple[Literal["all"], list[tuple[bool, ...]]]] = [("put", "k", (True,)), ("get", "k"), ("all", [(False,)])]
for sample in samples:
    print(pick(lambda: sample))
