from typing import Annotated
def total(prices: Annotated[float | list[float], 0]) -> float:
    if not isinstance(prices, float):
        return sum(prices)
    return prices


print(total([1.5, 2.0]))
print(total(2.5))
print(total(2))
