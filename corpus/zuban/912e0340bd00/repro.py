class A:
    __new__ = B
class B(A):
    A()
