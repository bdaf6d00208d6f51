"""Finding and loading problems, ours and other tools', into one Problem."""
