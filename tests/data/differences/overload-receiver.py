from typing import overload


class Cell:
    @overload
    def show(self: int, width: int) -> str: ...
    @overload
    def show(self, width: str) -> str: ...
    def show(self: object, width: object) -> str:  # allowed: mypy zuban
        return ""

    def hide(self: int) -> None: ...  # near miss
