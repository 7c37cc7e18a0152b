from typing import NamedTuple


def build() -> None:
    class Node(NamedTuple):
        parent: "Node | None"  # allowed: mypy


Left = Right  # near miss
Right = Left
