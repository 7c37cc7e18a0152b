def padded(enabled: object, margin: int) -> object:
    width = None
    if enabled and (width := 40) - margin:
        return width + margin
    return 0
