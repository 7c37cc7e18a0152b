words: list[str] = "a b".split(sep=max([" "]))  # allowed: pyright ty
sizes: list[int] = str(1).split()  # near miss
