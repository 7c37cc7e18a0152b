def query(limit: int = 10, /, **filters: str) -> str:  # site
    return f"{limit} {filters}"
print(query(5, limit="a"))
