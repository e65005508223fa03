"""Starting, talking to and ending a worker process.

This does without `multiprocessing` and `subprocess`, whose imports alone take longer than an easy claim's proof.
"""

from __future__ import annotations

import contextlib
import fcntl
import os
import pickle
import select
import signal
import sys
from collections.abc import Iterable
from typing import Any, NoReturn

_ENVIRONMENT = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1"),
    "PYTHONHASHSEED": "0",
}
_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from proofcheck.audit.worker import serve; serve()"

# A worker's descriptors. Nothing is ever written to its lifeline: see `worker.end_with_parent`.
LIFELINE, QUESTIONS, ANSWERS = 0, 3, 4


class Line:
    """Pickled messages over a pair of pipes. It never reads ahead, so `speaking` sees all that is unread."""

    def __init__(self, reading: int, writing: int) -> None:
        self.reading, self.writing = reading, writing

    def send(self, message: object) -> None:
        data = pickle.dumps(message)
        unsent = memoryview(len(data).to_bytes(8) + data)
        while unsent:
            unsent = unsent[os.write(self.writing, unsent) :]

    def receive(self) -> Any:
        return pickle.loads(self._read(int.from_bytes(self._read(8))))

    def _read(self, size: int) -> bytearray:
        data = bytearray()
        while len(data) < size:
            if not (part := os.read(self.reading, min(size - len(data), 2**16))):
                raise EOFError
            data += part
        return data


def speaking(lines: Iterable[Line], seconds: float) -> list[Line]:
    """The lines that have a message or have been closed, waiting at most that long for one."""
    by_descriptor, poll = {line.reading: line for line in lines}, select.poll()
    for descriptor in by_descriptor:
        poll.register(descriptor, select.POLLIN)
    return [by_descriptor[descriptor] for descriptor, _ in poll.poll(1000 * seconds)]


class Process:
    """A new interpreter that runs `worker.serve`: safe beside threads, and it never runs the user's script again.

    With `fork` it is a copy of this process, which is quicker, but safe only if no thread or solver has been started.
    It has a process group of its own, so Ctrl-C reaches the parent alone.
    """

    def __init__(self, fork: bool = False) -> None:
        (lifeline, self._lifeline), (questions, asking), (hearing, answers) = os.pipe(), os.pipe(), os.pipe()
        self.line = Line(hearing, asking)
        self._status: int | None = None
        # Out of the way, or putting one in its place could overwrite another.
        theirs = {LIFELINE: _raised(lifeline), QUESTIONS: _raised(questions), ANSWERS: _raised(answers)}
        try:
            if not fork:
                command = [sys.executable, *["-O"] * sys.flags.optimize, "-c", _BOOT, *map(str, sys.path)]
                moves = [(os.POSIX_SPAWN_DUP2, descriptor, place) for place, descriptor in theirs.items()]
                self._id = os.posix_spawn(
                    command[0], command, os.environ | _ENVIRONMENT, file_actions=moves, setpgroup=0
                )
            elif id := os.fork():
                self._id = id
            else:
                self._become_worker(theirs)
        finally:
            for descriptor in theirs.values():
                os.close(descriptor)

    def _become_worker(self, theirs: dict[int, int]) -> NoReturn:
        try:
            os.setpgid(0, 0)
            self._hang_up()
            for place, descriptor in theirs.items():
                os.dup2(descriptor, place)
            os.environ.update(_ENVIRONMENT)
            from proofcheck.audit.worker import serve

            serve()
        except Exception:
            sys.excepthook(*sys.exc_info())
        finally:
            os._exit(1)

    def _hang_up(self) -> None:
        for descriptor in (self._lifeline, self.line.reading, self.line.writing):
            os.close(descriptor)

    def kill(self) -> int:
        """End it and whatever it started. Gives its exit status, or minus the signal that ended it."""
        if self._status is None:
            self._status = -signal.SIGKILL
            for kill in (os.kill, os.killpg):
                with contextlib.suppress(ProcessLookupError, PermissionError):
                    kill(self._id, signal.SIGKILL)
            self._hang_up()
            with contextlib.suppress(ChildProcessError):
                self._status = os.waitstatus_to_exitcode(os.waitpid(self._id, 0)[1])
        return self._status


def _raised(descriptor: int) -> int:
    moved = fcntl.fcntl(descriptor, fcntl.F_DUPFD_CLOEXEC, ANSWERS + 1)
    os.close(descriptor)
    return moved
