from typing import NamedTuple
A = NamedTuple("A", [("first", object), ("second", int)])
del A(0, 1).first
