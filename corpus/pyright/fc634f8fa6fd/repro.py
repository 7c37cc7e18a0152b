from typing import Never
def f() -> Never:
    return 0
print(f())
f()
