class Grid:
    def __contains__(self, cell: int) -> bool:
        return False

    def count(self, cell: int) -> int:
        return 0


class Board(Grid):
    def __contains__(self, square: int) -> bool:  # allowed: pyright
        return True

    def count(self, square: int) -> int:  # near miss
        return 1
