def write(cells: list[float | str]) -> int:
    return len(cells)
print(write(["lamp", 9.5]))  # site
