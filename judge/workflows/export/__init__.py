"""`judge export`: a small test set, with answers, that breaks wrong solutions."""
