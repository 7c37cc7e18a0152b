def longest(text: str) -> str:
    words = text.split()
    words = sorted(words, key=len)
    return words[-1]  # site
print(longest("a ccc bb"))
