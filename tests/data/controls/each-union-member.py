def shout(text: str | bytes | None) -> object:
    if text is None:
        return None
    return text.upper()  # site
print(shout(None), shout("a"), shout(b"a"))
