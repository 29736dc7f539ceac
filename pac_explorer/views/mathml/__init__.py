"""LaTeX as MathML, which the painter, the web page and screen readers all read. It needs no Qt."""


class FormulaError(Exception):
    """A formula cannot be typeset. Its text is a sentence that names the cause."""
