"""The only code that starts processes. It returns measurements, not verdicts."""
