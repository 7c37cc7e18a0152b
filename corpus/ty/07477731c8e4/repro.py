from typing import ReadOnly
class A:
    owner: type[ReadOnly[object]]
