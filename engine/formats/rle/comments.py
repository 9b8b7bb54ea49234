"""The lines of an RLE file that begin with "#"."""

import re
from dataclasses import dataclass, field

from engine.errors import PatternError
from engine.numbers import parse_generations
from engine.sentences import tr

# A letter with a lower-case one after it begins a word, and is no tag.
TAGGED = re.compile(r"((?i:CXRLE)\b|[CcDdNnOoPpRr](?![a-z])|)[ \t]?(.*)")
POSITION = re.compile(r"(?i)\bPos *= *([-+]?[0-9]{1,400}) *, *([-+]?[0-9]{1,400})(?!\S)")
GENERATION = re.compile(r"(?i)\bGen *= *(\S*)")
OLD_POSITION = re.compile(r"\s*-?\d+\s+-?\d+")


@dataclass
class Comments:
    """What the comment lines of one pattern say."""

    name: str = ""
    author: str = ""
    rule: str | None = None
    position: tuple[int, int] | None = None
    generation: int = 0
    lines: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    at_top: bool = True

    def add(self, comment: bytes) -> None:
        """Take in a line, given without its "#"."""
        tag, text = TAGGED.findall(comment.decode().rstrip())[0]
        tag = tag if tag == "r" else tag.upper()
        if tag == "CXRLE":
            self._add_placement(text)
            return
        self.at_top = False
        if tag == "N" and not self.name:
            self.name = text.strip()
        elif tag == "O" and not self.author:
            self.author = text.strip()
        elif tag in ("P", "R", "r") and OLD_POSITION.fullmatch(text):
            pass  # Golly does not apply these, and cells sit where it puts them
        elif tag == "r" or (tag == "R" and ("/" in text or len(text.split()) == 1)):
            self.rule = text.strip()
        else:
            self.lines.append(text)

    def _add_placement(self, text: str) -> None:
        if not self.at_top:
            warning = tr("A #CXRLE line that is not at the top was ignored, as Golly ignores it.")
            self.warnings.append(warning)
            return
        if position := POSITION.search(text):
            self.position = int(position[1]), int(position[2])
        elif "pos" in text.lower():
            raise PatternError(tr("The position in the #CXRLE line must look like Pos=-10,25."))
        if generation := GENERATION.search(text):
            self.generation = parse_generations(generation[1])
