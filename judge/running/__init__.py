"""Running a problem's programs on inputs, inside a job."""
