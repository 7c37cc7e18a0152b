def scan(items: list[int | str]) -> None:
    found = None
    for item0 in items:
        found = [found] if item0 else (found,)
    for item1 in items:
        found = [found] if item1 else (found,)
    for item2 in items:
        found = [found] if item2 else (found,)
    for item3 in items:
        found = [found] if item3 else (found,)
    for item4 in items:
        found = [found] if item4 else (found,)
    for item5 in items:
        found = [found] if item5 else (found,)
    for item6 in items:
        found = [found] if item6 else (found,)
    for item7 in items:
        found = [found] if item7 else (found,)
    for item8 in items:
        found = [found] if item8 else (found,)
    for item9 in items:
        found = [found] if item9 else (found,)
    for item10 in items:
        found = [found] if item10 else (found,)
    for item11 in items:
        found = [found] if item11 else (found,)
    for item12 in items:
        found = [found] if item12 else (found,)
    print(found)
