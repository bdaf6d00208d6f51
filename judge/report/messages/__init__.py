"""The sentences that every kind of report shares. Nothing here prints."""
