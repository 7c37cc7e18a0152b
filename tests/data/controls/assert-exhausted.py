def describe(items: list[str] | set[str]) -> str:  # site
    if isinstance(items, list):
        return "list"
    elif isinstance(items, set):
        return "set"
print(describe([]), describe(set()))
