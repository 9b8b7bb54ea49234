"""Kernels run whatever state their cache is in."""

import os
import subprocess
import sys

import pytest

from tests.support.server import ROOT

SCRIPT = """
from engine.native import kernel

@kernel
def double(number):
    return 2 * number

print(double(21), "cached" if double.stats.cache_hits else "compiled")
"""


@pytest.fixture
def run(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)

    def run(**variables):
        environment = os.environ | {"PYTHONPATH": str(ROOT), "NUMBA_CACHE_DIR": ""} | variables
        command = [sys.executable, tmp_path / "script.py"]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        return (done.stdout + done.stderr).strip()

    return run


def test_an_emptied_cache_file_is_written_again(run, tmp_path):
    run()
    for suffix in (".nbi", ".nbc"):
        [file] = (tmp_path / "__pycache__").glob(f"*{suffix}")
        file.write_bytes(b"")
        assert run() == "42 compiled"
    assert run() == "42 cached"


@pytest.mark.skipif(sys.platform != "linux", reason="the user's cache folder is named otherwise")
def test_a_read_only_install_with_no_home_caches_in_a_private_folder(run, tmp_path):
    # A file in a folder's place stops root too.
    blocked = tmp_path / "__pycache__"
    blocked.touch()
    homeless = {"HOME": str(blocked), "XDG_CACHE_HOME": str(blocked), "TMPDIR": str(tmp_path)}
    assert [run(**homeless), run(**homeless)] == ["42 compiled", "42 cached"]
    [folder] = tmp_path.glob("petri-kernels-*")
    folder.chmod(0o777)
    assert run(**homeless) == "42 compiled"


def test_a_folder_kernel_follows_a_change_to_the_file_beside_it(run, tmp_path):
    script = SCRIPT.replace("import kernel", "import folder_kernel as kernel\nfrom factor import N")
    (tmp_path / "script.py").write_text(script.replace("2 *", "N *"))
    (tmp_path / "factor.py").write_text("N = 2")
    assert [run(), run()] == ["42 compiled", "42 cached"]
    (tmp_path / "factor.py").write_text("N = 10")
    assert run() == "210 compiled"
