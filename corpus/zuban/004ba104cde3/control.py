value = next(iter([]), None) or any(())
x: int = value
