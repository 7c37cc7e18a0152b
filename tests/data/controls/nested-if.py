def size(text: str | None, wanted: bool) -> int:
    if (wanted or text == "") and text is not None:
        return len(text)  # site
    return -1
print(size("ab", True), size(None, True), size("ab", False))
