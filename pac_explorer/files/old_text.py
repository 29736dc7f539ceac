"""A text of an older lesson, written so that nothing in it takes on a meaning that it did not have."""

import re

from pac_explorer.markup.dialect import parser

_PLACEHOLDER = r"(?:epsilon|delta|noise|m|n)\b"  # which stood for a number in a task
_CODE_OR_FORMULA = re.compile(
    r"(`+).*?\1|\$\$.+?\$\$|\$(?=\S)[^$\n]*?(?<=[^\s\\])\$(?![0-9])|\\.|<!--|\[\^|\^\[|\[\]\(|!\[|[@$]", re.DOTALL
)
_STRUCTURE = re.compile(r"^(\s*)(?=:::|\. \. \.\s*$|%|#{1,2}(?:\s|$))")
_AS_ENTITIES = {
    r"\[": "&#91;",
    r"\(": "(",
    "<!--": r"\<!--",
    "[^": r"[\^",
    "^[": r"\^[",
    "[](": "[]&#40;",
    "$": r"\$",
    "![": "[",
}


def migrated_text(text: str, in_a_task: bool = False) -> str:
    lines = text.replace("\r\n", "\n").replace("\r", "\n").strip("\n").split("\n")
    pieces, done = [], 0
    for token in parser().parse("\n".join(lines)):
        if token.map is None or token.type not in ("fence", "code_block", "heading_open") or token.level:
            continue
        start, end = token.map
        pieces.append(_words(lines[done:start], in_a_task))
        if token.type == "heading_open":  # the first two levels now begin pages
            words = lines[start:end] if token.markup.startswith("#") else [f"# {' '.join(lines[start : end - 1])}"]
            level = "#" * min(6, int(token.tag[1]) + 2)
            pieces.append(f"{level} {_words([words[0].lstrip(' #')], in_a_task)[0]}".split("\n"))
        else:
            fence = "``" + "`" * max(map(len, re.findall("`+", token.content + "`")))
            language = (
                token.info
                if token.info.isalnum() and token.info.lower() not in ("scene", "task", "yaml", "yml", "record")
                else ""
            )
            pieces.append([fence + language, *token.content.removesuffix("\n").split("\n"), fence])
        done = end
    pieces.append(_words(lines[done:], in_a_task))
    return "\n".join(line for piece in pieces for line in piece)


def _words(lines: list[str], in_a_task: bool) -> list[str]:
    live = re.compile(rf"(?<!\w)@(?={_PLACEHOLDER})" if in_a_task else "(?!)")

    def kept(found: re.Match[str]) -> str:
        sign = found[0]
        if sign.startswith("$") and len(sign) > 1:
            return re.sub("@", lambda at: "@" if live.match(sign, at.start()) else r"\@", sign)
        if sign == "@":
            is_harmless = re.match(r"[a-zA-Z0-9]", text[found.start() - 1 : found.start()]) or live.match(
                text, found.start()
            )
            return "@" if is_harmless else r"\@"
        if sign.startswith("\\") and sign[1].isalpha():
            return "\\" + sign
        return _AS_ENTITIES.get(sign, sign)

    text = "\n".join(lines)
    return [_STRUCTURE.sub(r"\1\\", line) for line in _CODE_OR_FORMULA.sub(kept, text).split("\n")] if lines else []
