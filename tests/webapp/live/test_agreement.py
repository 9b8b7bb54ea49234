"""The page's real client code and a real server agree, through errors, cancels and lost lines."""

import json
import subprocess
from collections import Counter

from tests.support import fuzzing
from tests.support.server import ROOT

SCRIPT = ROOT / "tests" / "js" / "stateful" / "agreement.js"
ROUNDS_A_SEED = 60


def test_page_and_server_always_agree(start_server):
    tight = start_server("--max-board-mb", "8")
    refusals = Counter()
    for seed in range(fuzzing.ROUNDS):
        arguments = [f"{tight.url}/", str(seed), str(ROUNDS_A_SEED)]
        node = ["node", "--experimental-websocket", SCRIPT, *arguments]
        run = subprocess.run(node, capture_output=True, text=True, check=False)
        assert run.returncode == 0, run.stderr
        refusals.update(json.loads(run.stdout))
    # Otherwise the injected faults have stopped being faults.
    assert all(refusals[kind] for kind in ("edit", "undo", "redo", "restore")), refusals
