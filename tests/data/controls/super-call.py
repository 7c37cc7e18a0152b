class Base:
    def scale(self, factor: int) -> int:
        return 2 * factor
class Child(Base):
    def scale(self, factor: int) -> int:
        return Base.scale(self, factor) + 1  # site
print(Child().scale(3))
