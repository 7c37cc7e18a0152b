from typing import final
class Row[*Cells]:
    @final
    def width(self) -> int:
        return 0


row = Row[*tuple[str, ...], *tuple[bytes, ...]]()

print(row.width())
