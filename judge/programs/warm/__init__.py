"""Warm workers: one long-lived process that runs a program on case after case.

Its stdin and stdout are real files in memory, so fstat, mmap and /dev/stdin work. A case that
passes the memory limit or kills the worker runs again as the first of a new one, since memory
piles up. A thread or a process that outlives its case restarts the worker.

Each of the `drivers` resets its runtime between cases:

    Python  A new __main__, which ends as the interpreter does. Modules are imported ahead, and
            compared with a copy after each case. If one changed, later cases are forked.
    JVM     Static fields are cleared and the main class's initializer is called again, or else
            the case gets a new class loader. Ways out of the JVM are repointed.
    C, C++  A server starts a child for each case, and restores the pages that it wrote. It stays
            on one core, since waking another costs more than a small case.
    Node    Each case has its own process, console, module and timers. Changes to built-in
            objects are undone, and one that cannot be restarts the worker.
"""

from judge.programs.warm.launching import WarmUnavailable, can_run_warm
from judge.programs.warm.worker import WarmWorker

__all__ = ["WarmUnavailable", "WarmWorker", "can_run_warm"]
