"""Numba's disk cache, made so that nothing wrong with the disk stops a kernel from running."""

import os
import stat
import tempfile
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from numba import config
from numba.core.caching import FunctionCache, NullCache


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """Takes a file that cannot be read or written for a miss. Unpickling may raise anything."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # noqa: BLE001
            return self._forget()

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except Exception:  # noqa: BLE001
            self._forget()  # the index may now name a file that holds older code

    def _forget(self) -> None:
        with suppress(OSError):
            Path(self._cache_file._index_path).unlink()


def cache_for(function: Callable[..., Any]) -> Any:
    """Return a cache in one of Numba's usual places, or else in the temporary folder, or none."""
    with suppress(RuntimeError):
        return _ForgivingCache(function)
    with suppress(RuntimeError, OSError):
        config.CACHE_DIR = str(_private_folder())
        return _ForgivingCache(function)
    return NullCache()


def depend_on_folder(cache: Any, function: Callable[..., Any]) -> None:
    """Make a function's cache stale whenever any source file beside its own changes."""
    if isinstance(cache, FunctionCache):
        sources = sorted(Path(function.__code__.co_filename).parent.glob("*.py"))
        stamp = sha256(b"".join(source.read_bytes() for source in sources)).digest()
        cache._cache_file._source_stamp = cache._cache_file._source_stamp, stamp


def _private_folder() -> Path:
    """A cache holds code, so nobody else may write to it. Windows gives each user such a folder."""
    if os.name != "posix":
        return Path(tempfile.gettempdir(), "petri-kernels")
    folder = Path(tempfile.gettempdir(), f"petri-kernels-{os.geteuid()}")
    folder.mkdir(0o700, exist_ok=True)
    status = folder.lstat()
    if not stat.S_ISDIR(status.st_mode) or status.st_uid != os.geteuid() or status.st_mode & 0o022:
        raise PermissionError(f"{folder} is not private.")
    return folder
