def area() -> int:
    return Shape().side ** 2  # site
class Shape:
    side = 3
print(area())
