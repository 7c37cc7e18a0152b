from functools import cache
class Row[*Cells]:
    @cache
    def width(self) -> int:
        return 0


row = Row[*tuple[str, ...], *tuple[bytes, ...]]()

print(row.width())
