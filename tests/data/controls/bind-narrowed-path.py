class Commit:
    tag: str | None = "v2"
def head(history: list[Commit]) -> str:
    if history[-1].tag is not None:
        return history[-1].tag.upper()  # site
    return ""
print(head([Commit()]))
