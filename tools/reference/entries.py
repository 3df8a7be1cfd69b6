"""What the reference is made of."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Entry:
    name: str
    spelling: str
    comment: str
    file: Path
    line: int
    members: list["Entry"] = field(default_factory=list)

    @property
    def is_enum(self) -> bool:
        return self.spelling.startswith("enum ")


def without_comment(entries: Iterable[Entry]) -> Iterator[Entry]:
    """An enumerator needs none."""
    for entry in entries:
        if not entry.comment:
            yield entry
        if not entry.is_enum:
            yield from without_comment(entry.members)
