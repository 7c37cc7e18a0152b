from typing import Self


class Node:
    def same(self) -> Self:
        node = self
        return node  # allowed: zuban

    def other(self) -> Self:
        return Node()  # near miss
