"""The error that bad input raises."""


class InputError(ValueError):
    """Bad input. The message names the cause and is fit to show to the user."""


class EmptyShapeError(InputError):
    """A shape that ends before it starts. Typed alone it is a slip, but in a grid of parameters it is the empty set."""
