"""A teacher's text with every kind of block."""

TABLE = "| n | Size $|H|$ | Examples |\n|--:|:-:|---|\n" + "".join(
    f"| {n} | {3**n + 1} | row {n} |\n" for n in range(1, 13)
)
LISTS = r"""## Using it

1. Count the **hypotheses**, of which there are $\frac{3^n + 1}{2}$, in a line that is long enough to wrap:
   $$|H| = 3^n + 1$$
2. Apply the *theorem*.
   - Round ~~down~~ up.
     - Twice, with `ceil(m)`.
3. Stop at ε = 0.1, for $5 and $6.
"""
CODE = "```python\nfor x, y in sample:\n    if y:\n        h &= literals(x)\n```\n"
QUOTE = r"""> Recall that
> $$
> 1 - x \le e^{-x}
> $$
> for every real $x$, and every training error.
"""
RIGHT_TO_LEFT = r"""שלום עולם, זהו משפט עם נוסחה $a + b \le c$ וקוד `f(x)` בתוכו.

1. פריט ראשון
2. פריט שני
   - مرحبا بالعالم

> ציטוט קצר.

| שם | ערך |
|---|---|
| אחד | 1 |
"""
BROKEN = r"This $\frac{$ cannot be set, nor $$\left( x$$ but <b>HTML</b>, [links](x.md) and ![images](x.png) are inert."
EVERYTHING = "\n\n".join([LISTS, CODE, QUOTE, TABLE, RIGHT_TO_LEFT, BROKEN])
