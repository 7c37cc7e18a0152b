from collections import defaultdict
groups = defaultdict[str, list[int]](list)  # site
print(groups["a"])
