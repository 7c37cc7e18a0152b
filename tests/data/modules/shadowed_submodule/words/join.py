from .split import SEPARATOR


def join(parts: list[str]) -> str:
    return SEPARATOR.join(parts)
