from collections import defaultdict
value = next(iter(""))
defaultdict(lambda: 1, {"b c": value})
