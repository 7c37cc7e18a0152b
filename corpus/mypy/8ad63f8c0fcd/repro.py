class A[T: A.member](A.member):
    member: object
