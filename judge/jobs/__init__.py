"""The tasks that the main process hands to jobs: functions whose first argument is the Job."""
