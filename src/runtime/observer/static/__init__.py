"""What the program's text says: its scopes, annotations and classes, and the library's stubs."""
