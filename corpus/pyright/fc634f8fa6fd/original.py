from typing import Never
def padded(enabled: bool, margin: int) -> Never:
    width = None
    if enabled and (width := 40) - margin:
        return width + margin
    return 0


print(padded(True, 2))
print(padded(False, 2))
