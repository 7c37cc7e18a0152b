x: int = next(iter([]), None) or any(())
