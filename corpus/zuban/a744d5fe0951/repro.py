from collections import defaultdict
defaultdict(lambda: 1, {"b c": next(iter(""))})
