from typing import Self


class Node:
    def children(self) -> list[Self]:
        return []

    def count(self) -> int:
        return 0


class Leaf(Node):
    def children(self) -> list[Self]:  # allowed: pyright
        return []

    def count(self) -> str:  # near miss
        return ""
