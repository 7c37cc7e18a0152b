def area(*sides: *tuple[float, float]) -> int:
    return 2
print(area(3.0, 4.0))  # site
