from typing import overload


class Row:
    @overload  # allowed: mypy
    def __getitem__(self, index: int) -> int: ...
    @overload
    def __getitem__(self, key: str) -> int: ...
    def __getitem__(self, key: int | str) -> int:
        return 0

    @overload  # near miss
    def get(self, index: int) -> int: ...
    @overload
    def get(self, key: str) -> int: ...
    def get(self, key: int | str) -> int:
        return 0
