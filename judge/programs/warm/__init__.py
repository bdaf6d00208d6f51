"""Warm workers: one long-lived process that runs a program on case after case."""

from judge.programs.warm.launching import WarmUnavailable, can_run_warm
from judge.programs.warm.worker import WarmWorker

__all__ = ["WarmUnavailable", "WarmWorker", "can_run_warm"]
