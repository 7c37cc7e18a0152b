from typing import Annotated
def padded(enabled: Annotated[bool, 0], margin: Annotated[int, 0]) -> int:
    width = None
    if enabled and (width := 40) - margin:
        return width + margin
    return 0


print(padded(True, 2))
print(padded(False, 2))
