"""The main process's side of a run. It hands tasks to jobs, and runs no program itself."""
