from typing import ParamSpec
P = ParamSpec("P")
type A = P.args
