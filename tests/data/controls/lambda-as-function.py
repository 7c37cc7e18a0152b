from collections.abc import Callable
def apply(step: Callable[[int], int]) -> int:
    return step(1)
print(apply(lambda number, by=2: number + by))  # site
