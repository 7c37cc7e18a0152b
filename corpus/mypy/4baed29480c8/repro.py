def total(sizes: list[int]) -> int:
    return sum(map(lambda item0: item0 + sum(map(lambda item1: item1 + sum(map(lambda item2: item2 + sum(map(lambda item3: item3 + sum(map(lambda item4: item4 + 0, sizes)), sizes)), sizes)), sizes)), sizes))
