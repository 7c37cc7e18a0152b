from typing import Literal, TypedDict


class Circle(TypedDict):
    kind: Literal["circle"]
    size: int


class Polygon(TypedDict):
    kind: Literal["square", "star"]
    size: str


def pick(value: Circle | Polygon) -> int:
    match value:
        case {"kind": "circle"}:
            return value["size"]
        case {"kind": "square" | "star", "size": str() as text, **rest}:
            return len(text)
        case _:
            return 0


samples: list[Circle | Polygon] = [{"kind": "circle", "size": 1}, {"kind": "star", "size": "s"}]
for sample in samples:
    print(pick(sample))
