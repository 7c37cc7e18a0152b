def preview(texts: list[str]) -> str:
    if (first := texts[0].strip()).isupper():
        return first[:4]  # site
    return ""
print(preview([" HELLO "]), preview(["x"]))
