"""A room's edits: whose each is, which are undone, and folding the oldest into a pattern."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct, field

from engine.errors import PetriError
from webapp.protocol.comparison import Comparison
from webapp.protocol.edits import AnyEdit, Load
from webapp.protocol.rooms import Credits

NOBODY = -1  # the member whose entry cannot be undone


class Entry(Struct, eq=False, omit_defaults=True):
    """An edit in a room. A load, a clear or a soup is a start: it begins a board."""

    id: int  # its place in the log
    member: int
    board: int  # the id of the start that it belongs to
    generation: int
    edit: AnyEdit
    undone: int = 0  # the place in the log at which it was
    # Only a start has the rest.
    left_at: int = 0  # the generation of the board before
    credits: Credits = Credits()
    comparison: Comparison | None = None
    folded: tuple[int, ...] = ()  # the ids of the entries that it stands for

    @property
    def is_start(self) -> bool:
        """Whether it begins a board."""
        return self.id == self.board


class UndoCounts(NamedTuple):
    """How many edits each member can undo and redo."""

    undoable: Counter[int]
    redoable: Counter[int]


class EditHistory(Struct):
    """The edits in the order in which a timeline takes them."""

    entries: list[Entry] = field(default_factory=list)
    # Neither a new edit nor a pause goes back past this, as that would drop someone's last edit.
    floor: int = 0
    revision: int = 0  # counts changes

    def in_force(self) -> list[Entry]:
        """Return the entries that are not undone, and whose board is not."""
        gone = {entry.id for entry in self.entries if entry.undone}
        return [e for e in self.entries if not (e.undone or e.board in gone)]

    @property
    def start(self) -> Entry:
        """The entry that began the present board."""
        return next(e for e in reversed(self.entries) if e.id == e.board and not e.undone)

    def add(self, entry: Entry) -> None:
        """Take an edit. Its member can then redo nothing, and nobody an undone board."""
        self._drop(lambda e: bool(e.undone) and (e.member == entry.member or e.is_start))
        place = len(self.entries)
        if entry.edit.series is not None:
            last = self.last_of(entry.member)
            if last and last.edit.series == entry.edit.series:
                # It revises that edit, so it must follow it directly, whatever others did since.
                entry.generation, place = last.generation, self.entries.index(last) + 1
        self.entries.insert(place, entry)
        self.floor = entry.generation if entry.is_start else max(self.floor, entry.generation)

    def last_of(self, member: int) -> Entry | None:
        """Return the entry that a member's undo would take back."""
        board = self.start.id
        own = (e for e in reversed(self.entries) if e.member == member and e.board == board)
        return next((entry for entry in own if not entry.undone), None)

    def last_undone_of(self, member: int) -> Entry | None:
        """Return the entry that a member's redo would bring back."""
        own = [entry for entry in self._redoable() if entry.member == member]
        return max(own, key=lambda entry: entry.undone, default=None)

    def set_undone(self, entry: Entry, undone: int) -> None:
        """Take an entry back at a place in the log, or with 0 bring it back."""
        entry.undone = undone
        self.revision += 1

    def erase(self, member: int) -> None:
        """Drop a member's edits, but for boards that they began, which others may have drawn on."""
        self._drop(lambda entry: entry.member == member and not entry.is_start)

    def undo_counts(self) -> UndoCounts:
        """Count what can be undone and redone."""
        undoable: Counter[int] = Counter()
        owner = None  # of the starts passed, who alone can undo their way further back
        for entry in reversed(self.in_force()):
            if owner in (None, entry.member):
                undoable[entry.member] += 1
                owner = entry.member if entry.is_start else owner
            elif entry.is_start:
                break
        return UndoCounts(undoable, Counter(entry.member for entry in self._redoable()))

    def fold_point(self, earliest: int) -> list[Entry]:
        """Return the fewest first entries, and at least so many, that one pattern can stand for."""
        entries = self.in_force()
        for count in range(max(earliest, 2), len(entries) + 1):
            if self._can_fold(entries[count - 1], entries[count:]):
                return entries[:count]
        return []

    def fold(self, ids: tuple[int, ...], text: str) -> None:
        """Put a pattern in place of the first entries."""
        folded = self.fold_point(len(ids))
        if tuple(entry.id for entry in folded) != ids:
            raise PetriError("The edits have changed meanwhile.")
        last = folded[-1]
        start = next(entry for entry in folded if entry.id == last.board)
        base = Entry(start.id, NOBODY, start.id, last.generation, Load(text), folded=ids)
        base.credits, base.comparison = start.credits, start.comparison
        place = self.entries.index(last) + 1
        gone, self.entries[:place] = self.entries[:place], [base]
        boards = {entry.id for entry in self.entries}

        def is_orphaned(entry: Entry) -> bool:
            is_too_early = entry.board == base.id and entry.generation < base.generation
            return is_too_early or entry.board not in boards

        # Redo goes in order, so whoever loses one undone edit loses them all.
        cannot_redo = {
            entry.member for entry in [*gone, *filter(is_orphaned, self.entries)] if entry.undone
        }
        self._drop(lambda e: is_orphaned(e) or (bool(e.undone) and e.member in cannot_redo))

    def _can_fold(self, last: Entry, later: list[Entry]) -> bool:
        """Say whether all that follows an entry on its board builds on it."""
        same_board = [entry for entry in later if entry.board == last.board]
        is_revised = last.edit.series is not None and any(
            entry.edit.series == last.edit.series for entry in same_board
        )
        is_ahead = last.board == self.start.id and last.generation > self.floor
        branches_earlier = any(entry.generation < last.generation for entry in same_board)
        return not (is_revised or is_ahead or branches_earlier)

    def _redoable(self) -> list[Entry]:
        board = self.start.id
        return [e for e in self.entries if e.undone and (e.is_start or e.board == board)]

    def _drop(self, is_dropped: Callable[[Entry], bool]) -> None:
        if gone := {entry.id for entry in self.entries if is_dropped(entry)}:
            self.entries = [e for e in self.entries if e.id not in gone and e.board not in gone]
        self.revision += 1
