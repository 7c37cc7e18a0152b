from typing_extensions import ReadOnly
class A:
    head: ReadOnly[str] = "steel"
