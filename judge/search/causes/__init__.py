"""After the verdicts are shown: asking the jobs why each solution fails."""
