"""What the Insert menu puts into a lesson. The words in angle brackets are for the author to replace."""

TEXT = {
    "Paragraph": "⟨Your text⟩",
    "List": "- ⟨The first point⟩\n- ⟨The second point⟩",
    "Displayed formula": "$$\\trueerr(h) \\le \\varepsilon$$",
    "Table": "| ⟨First heading⟩ | ⟨Second heading⟩ |\n|---|---|\n| ⟨First cell⟩ | ⟨Second cell⟩ |",
    "Pause": ". . .",
    "Text for readers only": "::: reading\n⟨What is left off the slides⟩\n:::",
    "Notes for yourself": "::: notes\n⟨What only you will see⟩\n:::",
    "Macro": "\\newcommand{\\eps}{\\varepsilon}",
}
IN_A_LINE = {
    "Formula in the line": "$\\varepsilon$",
    "Bold words": "**⟨the words⟩**",
    "Footnote": "^[⟨The footnote⟩]",
}
STATEMENTS = {
    "definition": "A **⟨new term⟩** is ⟨what it means⟩.",
    "theorem": "⟨What it states⟩",
    "lemma": "⟨What it states⟩",
    "corollary": "⟨What it states⟩",
    "example": "⟨The example⟩",
    "remark": "⟨The remark⟩",
}
PROOF = """\
:::: proof
::: step
⟨The first step⟩
:::

::: step
⟨The next step⟩
:::
::::"""
STEP = "::: step\n⟨The next step⟩\n:::"
HINT = "::: hint\n⟨A hint⟩\n:::"
FEEDBACK = '::: {.feedback if="⟨a wrong number⟩"}\n⟨What went wrong there⟩\n:::'
_SOLUTION = "::: solution\n⟨Why that is the answer⟩\n:::\n::::"
QUESTIONS = {
    "A choice": f"""\
:::: question
⟨Your question⟩

- [x] ⟨The right option⟩
- [ ] ⟨A wrong option⟩
  - ⟨What to tell somebody who picks it⟩
- [ ] ⟨Another wrong option⟩
  - ⟨What to tell somebody who picks it⟩

{_SOLUTION}""",
    "A number": f':::: {{.question answer="⟨the right number⟩"}}\n⟨Your question⟩\n\n{HINT}\n\n{_SOLUTION}',
    "A few words": f":::: {{.question words}}\n⟨Your question⟩\n\n{_SOLUTION}",
    "Some examples to pick": f':::: {{.question points="⟨their numbers⟩"}}\n⟨Your question⟩\n\n{_SOLUTION}',
    "Some columns to pick": f':::: {{.question columns="⟨their names⟩"}}\n⟨Your question⟩\n\n{_SOLUTION}',
    "A rectangle to draw": f":::: {{.question box}}\n⟨Your question⟩\n\n{_SOLUTION}",
    "A line to draw": f":::: {{.question line}}\n⟨Your question⟩\n\n{_SOLUTION}",
}
SCENES = {
    "Random points and a rectangle": 'class: rectangle\ntarget: "[0.2, 0.8] x [0.2, 0.8]"\nm: 30',
    "Random points and a half-plane": 'class: half-space\ntarget: "y - 0.7x > 0.1"\nm: 30',
    "Random points on the line": 'class: intervals\nk: 1\ntarget: "[0.3, 0.7]"\nm: 20',
    "Points by hand": "class: rectangle\nexamples:\n- 0.3 0.4 +\n- 0.6 0.7 +\n- 0.8 0.2 -",
    "Rows of bits": "class: conjunction\nexamples:\n- 1101 +\n- 1001 +\n- 0111 -",
}
# The lines of a task above its conditions, and the one that it begins with.
TASKS = {
    "Make the class fail": (
        "varies: [examples]",
        "- kept\n- type: fits\n  fits: false\n- type: at-most\n  examples: 1\n  added: true",
    ),
    "Shatter a set": ("free: [examples]", "- shattered"),
    "Find the least sample size": ("free: [m]\nvaries: [goal, draws]", "- least-draws"),
    "Work out a number": (
        "free: []\nvaries: [draws]",
        '- prompt: What is the true error of h?\n  answer: "@true-error"',
    ),
    "Work out a formula of yours": (
        "free: []\nvaries: [goal]",
        '- prompt: ⟨Your question⟩\n  answer: "ceil(ln(1/@delta)/@epsilon)"',
    ),
    "Choose an option": (
        "free: []",
        "- prompt: ⟨Your question⟩\n  options:\n  - ⟨The right option⟩\n  - ⟨A wrong option⟩\n"
        "  answer: ⟨The right option again⟩",
    ),
    "Write an answer": ("free: []", "- prompt: ⟨Your question⟩\n  points: 1"),
    "Attach a file": ("free: []", "- prompt: ⟨What to attach⟩\n  kind: file\n  points: 1"),
}
TASKS_WITHOUT_A_SCENE = ("Choose an option", "Write an answer", "Attach a file")


def problem(kind_id: str) -> str:
    return f"::: task\n```yaml\nproblem: {kind_id}\nlevel: 1\n```\n:::"


def task(settings: str, conditions: str) -> str:
    return (
        f"::: task\n⟨What the student is to do⟩\n\n```yaml\npoints: 1\n{settings}\nconditions:\n{conditions}\n```\n:::"
    )
