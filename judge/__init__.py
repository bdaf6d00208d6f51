"""A stress tester for competitive programming. The public interface is `judge.api`."""

__version__ = "0.1.0"
