"""Gather lines into blocks, and make each block a table of values."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from engine.formats.grid import labels
from engine.formats.grid.lines import Line
from engine.formats.grid.notation import PACKED, Notation
from engine.formats.grid.values import BLANKS, Marks, Row, Table, is_value, tally
from engine.formats.pictures import doubts_about_spacing
from engine.sentences import tr

_TITLE = re.compile(r"\s*+(?:#++|\*++|-++|=++) [^\W_]")
_MOST_LINES_ABOVE = 6
_FEWEST_SPACED_CELLS = 5


def tables_in(lines: list[Line]) -> Iterator[tuple[Table, Marks]]:
    """Each run of lines that could be the rows of one grid."""
    for is_prose, group in groupby(lines, lambda line: line.is_prose):
        run = [] if is_prose else labels.uncommented(list(group))
        if all(line.is_empty for line in run):
            continue
        for alike in _of_one_notation(run):
            bare = labels.unnumbered(alike)
            note = (tr("The numbers of the rows were left out."),) * (bare is not alike)
            for block in _between_prose(labels.unbulleted(labels.unframed(bare))):
                for table, marks in _tables(block):
                    yield table._replace(notes=note + table.notes), marks


def _of_one_notation(lines: list[Line]) -> Iterator[list[Line]]:
    """Part lines where other signs follow an empty line."""
    block: list[Line] = []
    signs: set[str] = set()
    delimiters = set(",;\t")
    for paragraph in labels.paragraphs(lines):
        plain = [line.cells.strip() for line in paragraph if not line.has_words]
        own = set("".join(plain)) - {" "}
        is_new = own - signs and signs - own and len(own | signs) > 2
        is_parted_otherwise = (
            own and signs and len(plain) > 1 and len(block) > 2 and (own ^ signs) & delimiters
        )
        if is_parted_otherwise or (is_new and (len(paragraph) > 1 or not own & signs)):
            yield block
            block, signs = [], set()
        block += paragraph
        signs |= own
    yield block


def _between_prose(lines: list[Line]) -> Iterator[list[Line]]:
    """Part lines at those with words beside signs that are not the cells of the others."""
    if not any(line.has_words for line in lines):
        yield lines
        return
    notation = Notation.of(lines)
    rows = [notation.row(line) for line in lines]
    sound = [
        (line, row)
        for line, row in zip(lines, rows, strict=True)
        if row and not notation.marks.strangers(row)
    ]
    plain = [row for line, row in sound if not line.has_words]
    width = _usual_width(plain if len(plain) > 1 else [row for _, row in sound] or rows)
    block: list[Line] = []
    for at, (line, row) in enumerate(zip(lines, rows, strict=True)):
        beside = [each for each in lines[max(0, at - 1) : at + 2] if each is not line]
        beside = [each for each in beside if not each.is_empty]
        if not line.has_words or _is_row(line, row, notation, width, beside):
            block.append(line)
        elif block and not line.is_indented_remark:
            yield block
            block = []
    yield block


def _is_row(line: Line, row: Row, notation: Notation, width: int, beside: list[Line]) -> bool:
    """Whether a line with words on it is a row of the grid, with a label or a remark."""
    marks, count = notation.marks, sum(value not in BLANKS for value in row)
    if "1" in marks.all and line.lead and len(line.cells.strip().removesuffix(";")) == 1:
        return False  # as in a[0][1] = 1
    if notation.is_delimited:
        own = sum(value in marks.all for value in row)
        is_labelled_blank = count == 1 and beside and all(each.lead for each in beside)
        return len(row) > 1 and (2 * own >= count or bool(is_labelled_blank))
    if line.is_indented_remark:
        return notation.blanks_are_dead and any(each.tail and not each.lead for each in beside)
    if marks.strangers(row) or not (count and beside):
        return False
    is_full = len(row) == width and not notation.blanks_are_dead
    if _TITLE.match(line.text) and not line.tail.startswith("  "):
        return is_full and (beside[0].number < line.number or beside[0].has_words)
    is_aligned = any(each.column == line.column for each in beside)
    is_set_off = (not line.lead or line.lead.endswith((":", "="))) and (
        not line.tail or line.tail.startswith("  ")
    )
    if "1" in marks.all and marks.dead:  # such words as "Generation 100" are common
        return is_full and (is_aligned or is_set_off or (width > 3 and count > 3))
    if notation.blanks_are_dead:
        return is_set_off or count > 1
    return is_full or count > 2 or (is_aligned and is_set_off)


def _usual_width(rows: list[Row]) -> int:
    return Counter(map(len, reversed(rows))).most_common(1)[0][0]


def _tables(block: list[Line]) -> Iterator[tuple[Table, Marks]]:
    if not any(line.cells.strip(" \t,;|") for line in block):
        return
    notation = Notation.of(block)
    span = block[0].number, block[-1].number
    lines, notes = _trimmed(block, notation)
    if not lines or _is_list_of_pairs(block, lines, notation):
        return
    notation = Notation.of(lines) if len(lines) < len(block) else notation
    is_picture = notation.blanks_are_dead or not (
        notation.is_delimited or notation.marks.dead <= {"0", "false", "-1"}
    )
    for part, spacing in _spaced_out(lines, notation, is_picture):
        rows, assumed = _rows(part, notation)
        numbers = [line.number for line in part]
        whole = span if part is lines else (numbers[0], numbers[-1])
        yield Table(rows, numbers, whole, notes + spacing + assumed, is_picture), notation.marks


def _is_list_of_pairs(block: list[Line], lines: list[Line], notation: Notation) -> bool:
    """Whether what was taken for a size above two columns is rather the first of some places."""
    sizes = [
        size for line in block if line.number < lines[0].number if (size := labels.size_in(line))
    ]
    width = len(notation.row(lines[-1]))
    return width <= 2 and any(len(size) == 2 and len(lines) not in size for size in sizes)


def _trimmed(block: list[Line], notation: Notation) -> tuple[list[Line], tuple[str, ...]]:
    """The lines without rulers, and without the sizes and headings above and below them."""
    marks = notation.marks
    pairs = [(line, notation.row(line)) for line in block]
    pairs = [
        (line, row) for line, row in pairs if not (marks.strangers(row) and labels.is_ruler(line))
    ]
    width = _usual_width([row for line, row in pairs if not line.is_empty] or [""])
    height = sum(len(row) == width for _, row in pairs)

    def is_margin(line: Line, row: Row) -> bool:
        if line.is_empty:
            return not (notation.is_delimited and notation.separator in line.fields)
        size = labels.size_in(line)
        if not marks.strangers(row):  # as 10 is, above ten rows of 0s and 1s
            is_size = bool({width, height} & set(size)) and min(size) > 1
            return is_size and len(row) != width and not notation.blanks_are_dead
        is_mistyped = len(row) == width and 2 * sum(v in marks.all for v in row) >= width
        is_own_size = sorted(size) == sorted([width, height - 1])
        return labels.is_heading(row) or (bool(size) and (is_own_size or not is_mistyped))

    start, end = 0, len(pairs)
    for at, (_, row) in enumerate(pairs[: min(2, end - 1)]):
        if marks.strangers(row) and labels.is_heading(row):
            start = at + 1  # tens may stand above the units
    while start < end and is_margin(*pairs[start]):
        start += 1
    while start < end and is_margin(*pairs[end - 1]):
        end -= 1
    if notation.separator == PACKED and _ends_in_number(pairs[:start], pairs[start:end], width):
        end -= 1
    skipped = [line for line, _ in pairs[:start] + pairs[end:] if not line.is_empty]
    if len(skipped) > _MOST_LINES_ABOVE:
        return [], ()
    sizes = [labels.size_in(line) for line in skipped if not labels.is_heading(notation.row(line))]
    is_plain = all(set(size) <= {width, end - start} for size in sizes)
    notes = () if is_plain else (tr("The numbers above or below the grid were left out."),)
    lines = [line for line, _ in pairs[start:end]]
    if len(lines) == 1 and any(sizes):
        lines = _wrapped(lines[0], notation, next(filter(None, sizes))[0])
    return lines, notes


def _ends_in_number(
    above: list[tuple[Line, Row]], rows: list[tuple[Line, Row]], width: int
) -> bool:
    """Whether a size line leaves no room for the last row, which could be a number such as 100."""
    size = [number for line, _ in above for number in labels.size_in(line)]
    if not rows or not re.fullmatch(r"[1-9]\d{0,6}", rows[-1][0].cells.strip()):
        return False
    height = sum(not line.is_empty for line, _ in rows[:-1])
    return height > 1 and sorted(size) == sorted([width, height])


def _wrapped(line: Line, notation: Notation, side: int) -> list[Line]:
    """Rows from one line that holds all the cells of a square."""
    row = notation.row(line)
    if len(row) != side * side or side < 2:
        return [line]
    texts = [notation.separator.join(row[at : at + side]) for at in range(0, len(row), side)]
    return [replace(line, fields=text, cells=text) for text in texts]


def _spaced_out(
    lines: list[Line], notation: Notation, is_picture: bool
) -> Iterator[tuple[list[Line], tuple[str, ...]]]:
    """Decide whether empty lines are rows, mere spacing, or the gaps between grids."""
    left_out = (tr("Empty lines between the rows were left out."),)
    as_rows = (tr("Empty lines were read as rows of dead cells."),)
    if notation.is_delimited and notation.blanks_are_dead:
        # An empty row has its separators, unless they were tabs and an editor has trimmed them.
        kept = [line for line in lines if not line.is_empty or notation.separator in line.fields]
        if len(kept) < len(lines):
            yield (lines, as_rows) if notation.separator == "\t" else (kept, left_out)
            return
    doubts = doubts_about_spacing(not line.is_empty for line in lines)
    if notation.blanks_are_dead or not any(line.is_empty for line in lines):
        yield lines, doubts
        return
    parts = [part for part in labels.paragraphs(lines) if not part[0].is_empty]
    filled = [line for part in parts for line in part]
    widths = [{len(notation.row(line)) for line in part} for part in parts]
    are_rectangles = all(len(each) == 1 for each in widths)
    is_one_width = len(set().union(*widths)) == 1
    if len(parts) == 1:
        yield filled, ()
    elif len(parts) == len(filled) and (not is_picture or (is_one_width and len(parts) > 2)):
        yield filled, left_out * is_picture
    elif min(map(len, parts)) > 1 and not is_one_width and (are_rectangles or not is_picture):
        yield from ((part, ()) for part in parts)
    elif is_picture:
        yield lines, doubts or as_rows * is_one_width
    else:
        yield filled, left_out


def _rows(lines: list[Line], notation: Notation) -> tuple[list[Row], tuple[str, ...]]:
    rows = [notation.row(line) for line in lines]
    if notation.is_delimited:
        cells = _without_side_columns(rows, notation.marks)
        has_labels = tally(cells).total() < tally(rows).total()
        return cells, (tr("Words beside the rows were left out."),) * has_labels
    if notation.separator != PACKED:
        return rows, ()
    texts = list(map(str, rows))
    if notation.blanks_are_dead:
        return _narrowed(_unindented(lines, texts), notation.marks)
    gaps = {tuple(gap.start() for gap in re.finditer(" ", text)) for text in texts if " " in text}
    if len(gaps) == 1 and all(" " in text for text in texts if text):
        return [text.replace(" ", "") for text in texts], (
            tr("Blanks within the rows were left out."),
        )
    # Any other blank is a third value.
    return _narrowed([text.replace(" ", "\N{OPEN BOX}") for text in texts], notation.marks)


def _unindented(lines: list[Line], rows: list[str]) -> list[str]:
    """Rows in which blanks are dead, from the first column that any of them uses."""
    margin = min((len(row) - len(row.lstrip(" ")) for row in rows if row), default=0)
    starts = [margin] * len(rows)
    for at, line in enumerate(lines):
        if line.lead and margin < len(line.lead) and not line.is_quoted:
            starts[at] = min(line.column, len(line.lead) + 1)  # the rows below ignore the label
    is_indented = margin >= 4 or any(line.lead for line in lines)
    return [row[start:] for row, start in zip(rows, starts, strict=True)] if is_indented else rows


def _narrowed(rows: list[str], marks: Marks) -> tuple[list[Row], tuple[str, ...]]:
    """Halve a picture that is drawn two characters a cell, so as to look square."""
    note = (tr("Each cell was taken to be two characters wide."),)
    count = sum(len(row) - row.count(" ") for row in rows)
    # Read as they stand, cells that are in every other column would die at once.
    neighbours = r"\S \S" if count >= 2 * _FEWEST_SPACED_CELLS else r"\S \S \S"
    if not marks.dead and count >= _FEWEST_SPACED_CELLS and re.search(neighbours, "\n".join(rows)):
        for first in (0, 1):
            if not any(row[1 - first :: 2].strip() for row in rows):
                return [row[first::2] for row in rows], note
    is_doubled = marks.alive <= set("█▓▒") and all(row[::2] == row[1::2] for row in rows)
    if is_doubled and marks.alive and rows[::2] != rows[1::2]:
        return [row[::2] for row in rows], note
    return list(rows), ()


def _without_side_columns(rows: list[Row], marks: Marks) -> list[Row]:
    """Leave out the columns at each side that hold only labels, remarks or padding."""

    def is_side(column: list[str]) -> bool:
        filled = [value for value in column if value not in BLANKS]
        if not filled:
            return bool(marks.dead)
        return marks.all.isdisjoint(filled) and not all(map(is_value, filled))

    while any(rows) and is_side([row[0] for row in rows if row]):
        rows = [row[1:] for row in rows]
    width = max(map(len, rows))
    while width and is_side([row[width - 1] for row in rows if len(row) >= width]):
        width -= 1
    rows = [row[:width] for row in rows]
    if not marks.dead:
        return rows
    # Where dead cells are written out, a row of blanks at an end is padding.
    filled = [at for at, row in enumerate(rows) if any(value not in BLANKS for value in row)]
    return (
        [row if filled[0] <= at <= filled[-1] else "" for at, row in enumerate(rows)]
        if filled
        else []
    )
