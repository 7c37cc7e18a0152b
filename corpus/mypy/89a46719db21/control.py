value = next(iter([["a"]]), None) or []
sorted(value)
