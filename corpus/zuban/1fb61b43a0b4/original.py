from dataclasses import dataclass
for _ in range(2):
    @dataclass(init=False)
    class A(flag=1): ...
