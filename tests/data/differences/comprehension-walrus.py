def last(rows: list[int]) -> int:
    seen = None
    print([seen := row for row in rows])
    return seen  # allowed: ty


def first(rows: list[int]) -> int:
    seen = 0
    print([seen := None])
    return seen  # near miss
