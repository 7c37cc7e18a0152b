from collections import defaultdict
class Tool:
    pass
def probe[T: (defaultdict[str, int], Tool)](value: T) -> None:
    if value.get("part") is None and not value:
        pass
