"""Lays entries out as Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby

from entries import Entry

NOTICE = "`tools/reference/write.py` makes this page from the comments in the source. See also [the index](../api.md)."


def escaped(prose: str) -> str:
    """Outside backticks, nothing in a comment is markup."""
    return re.sub(r"(`[^`]*`)|([<*\[])", lambda found: found[1] or "\\" + found[2], prose)


def description(comment: str) -> str:
    """A comment with indented lines is a table or an example, and keeps its layout."""
    if re.search(r"^\s+\S", comment, re.MULTILINE):
        return f"```text\n{comment}\n```"
    sentence = " ".join(comment.split())
    return escaped(sentence[0].upper() + sentence[1:] + ("" if sentence.endswith(".") else "."))


def rows(members: list[Entry]) -> Iterator[str]:
    """Neighbours that share a comment share a row."""
    yield "| Member | Meaning |\n|---|---|"
    for comment, group in groupby(members, key=lambda member: member.comment):
        spellings = "<br>".join(f"`{member.spelling}`" for member in group)
        meaning = description(" ".join(comment.split())) if comment else ""
        yield "| " + " | ".join(cell.replace("|", r"\|") for cell in (spellings, meaning)) + " |"


def section(group: list[Entry], prefix: str = "") -> Iterator[str]:
    names = list(dict.fromkeys(prefix + entry.name for entry in group))
    yield f"## `{names[0]}`" + (" and others" if len(names) > 1 else "")
    yield "```text\n" + "\n".join(entry.spelling for entry in group) + "\n```"
    yield description(group[0].comment)
    for entry in group:
        nested = [member for member in entry.members if member.members]
        if plain := [member for member in entry.members if not member.members]:
            yield "\n".join(rows(plain))
        for inner in nested:
            yield from section([inner], f"{prefix}{entry.name}::")


def page(title: str, entries: list[Entry]) -> str:
    in_source_order = sorted(entries, key=lambda entry: (entry.file, entry.line))
    groups = [list(group) for _, group in groupby(in_source_order, key=lambda entry: entry.comment)]
    groups.sort(key=lambda group: group[0].name.lower())
    return "\n\n".join([f"# {title}", NOTICE, *(part for group in groups for part in section(group))]) + "\n"
