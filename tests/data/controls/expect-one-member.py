def write(cells: list[float | str] | list[bytes]) -> int:
    return len(cells)
print(write(["lamp", 9.5]))  # site
