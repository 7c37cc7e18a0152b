def log(word: str) -> str:
    print(word)
    return word
def join(left: str, right: list[str]) -> str:
    return left + "".join(right)
print(join(log("a"), sorted(log(word) for word in "cb")))  # site
