sorted(next(iter([["a"]]), None) or [])
