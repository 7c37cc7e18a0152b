from typing import Literal


def draw(corner: tuple[int, Literal[1]], label: str) -> None: ...


draw(*((0, 1), "a"))  # allowed: pyright
draw((0, 2), "a")  # near miss

corner: tuple[int, Literal[1]]
corner, _ = (0, 1), "a"  # allowed: pyright
