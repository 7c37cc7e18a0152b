SEPARATOR = " "


def split(text: str) -> list[str]:
    return text.strip().split(SEPARATOR)
