from typing import Never


class Animal:
    legs: int = 4


class Dog(Animal):
    tricks: int = 0


def probe(first: dict[str, list[Animal | Dog]], second: int) -> None:
    a: dict[str, list[Animal]] = first
    b: int | bool = second
    c: dict[str, list[int]] = first
    d: Animal | Dog = second
    e: dict[str, list[object]] = first
    f: Never = second
    g: dict[str, list[Animal | None]] = first
    h: int | bool | None = second
