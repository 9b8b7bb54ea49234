"""The workers that batches are given to: processes of this machine, or a Dask cluster's."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from queue import SimpleQueue
from typing import Any, Protocol, TypeVar

from engine.clock import monotonic
from engine.errors import LimitError, PetriError
from engine.farm.worker import Worker, WorkerLostError

T = TypeVar("T")

_CONNECTING_SECONDS = 10
_SECONDS_BETWEEN_HEAD_COUNTS = 1.0


class Pool(Protocol):
    """Calls functions elsewhere."""

    def size(self) -> int:
        """Return how many calls it can make at once just now."""

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        """Queue a call."""

    def result_of(self, future: Future[T]) -> T:
        """Return what a finished call did. Raise a WorkerLostError if it is worth making again."""

    def close(self) -> None:
        """Give up the calls that are left."""


class LocalPool:
    """Processes of this machine."""

    def __init__(self, size: int) -> None:
        self._workers = [Worker() for _ in range(size)]
        self._idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._threads = ThreadPoolExecutor(size, "census")

    def size(self) -> int:
        return len(self._workers)

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        return self._threads.submit(self._call, function, *arguments)

    def result_of(self, future: Future[T]) -> T:
        return future.result()

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.kill()
        self._threads.shutdown()
        for worker in self._workers:
            worker.close()

    def _call(self, function: Callable[..., T], *arguments: Any) -> T:
        worker = self._idle.get()
        try:
            return worker.call(function, *arguments)
        finally:
            self._idle.put(worker)


class DaskPool:
    """The workers of a Dask client's cluster, who may come and go."""

    def __init__(self, client: Any) -> None:
        if not hasattr(client, "get_executor") or client.asynchronous:
            raise PetriError(f"client takes an ordinary distributed.Client, not {client!r:.60}.")
        self._client = client
        self._executor = client.get_executor(pure=False)
        self._size, self._counted_at = 0, -_SECONDS_BETWEEN_HEAD_COUNTS

    def size(self) -> int:
        if monotonic() - self._counted_at > _SECONDS_BETWEEN_HEAD_COUNTS:
            with self._explaining_failure():
                self._size = sum(self._client.nthreads().values())
            self._counted_at = monotonic()
        return self._size

    def submit(self, function: Callable[..., T], *arguments: Any) -> Future[T]:
        with self._explaining_failure():
            future: Future[T] = self._executor.submit(function, *arguments)
        return future

    def result_of(self, future: Future[T]) -> T:
        with self._explaining_failure():
            return future.result()

    def close(self) -> None:
        if self._client.status == "running":
            self._executor.shutdown(wait=False)

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except PetriError:
            raise
        except KilledWorker:
            raise WorkerLostError("Dask's workers keep dying on the same soups.") from None
        except Exception as error:
            if self._client.status != "running" or isinstance(error, OSError):
                raise LimitError("The connection to the Dask scheduler was lost.") from None
            raise LimitError(
                f"Dask could not run the search ({type(error).__name__}). The scheduler and every "
                "worker need this same version of Petri."
            ) from error


@contextmanager
def dask_client(address: str) -> Iterator[Any]:
    """Connect to a Dask scheduler."""
    try:
        from distributed import Client
    except ImportError:
        raise PetriError(
            "A cluster needs Dask. In the checkout: pip install '.[cluster]'"
        ) from None
    try:
        client = Client(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
    except (OSError, ValueError):
        raise PetriError(
            f"No Dask scheduler answers at {address[:80]!r}. An address looks like tcp://host:8786."
        ) from None
    with closing(client):
        yield client
