rows = [[1, "a"], [2, 3]]
for row in rows:
    print(len(row))  # allowed: mypy


def measure(value: object) -> int:
    return len(value)  # near miss
