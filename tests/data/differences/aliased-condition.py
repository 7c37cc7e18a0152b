def size(text: str | None, other: str | None) -> int:
    is_given = text is not None
    if is_given:
        print(len(other))  # near miss
        return len(text)  # allowed: mypy zuban
    return 0
