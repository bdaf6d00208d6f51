"""What a job process imports while the main process is still loading the problem."""

from judge.workflows import batch, confirm, explain, fixed

__all__ = ["batch", "confirm", "explain", "fixed"]
