def total(sizes: list[int]) -> int:
    return sum(sizes)  # site
print(total([1, 2]))
