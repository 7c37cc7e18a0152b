def find(text: str) -> int | None:  # allowed: mypy
    if text:
        return 1


def pick(text: str) -> int | None:
    if not text:
        return  # allowed: mypy
    return 1


def count(text: str) -> int:  # near miss
    if text:
        return 1
