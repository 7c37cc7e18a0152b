class Mask:
    def __and__(self, other: int) -> int:
        return other + 1
print(Mask() & 2)  # site
