"""How much more `make fuzz` asks of the tests that take a sample."""

import os

ROUNDS = int(os.environ.get("PETRI_FUZZ_ROUNDS", "1"))
IS_FUZZING = ROUNDS > 1


def sample(count: int) -> int:
    """All of some number of random examples when fuzzing, and otherwise a third."""
    return count if IS_FUZZING else count // 3
