import words.split


def count(text: str) -> int:
    """ty takes `words.split` for the submodule, though the package rebinds it to the function."""
    return len(words.split(text))
