from typing import Literal, assert_never


@staticmethod
def name(value: str) -> str:
    if value == 1:
        return "one"
    if value in (0, "1"):
        return "other"
    assert_never(value)


print(name(True), name(0))
