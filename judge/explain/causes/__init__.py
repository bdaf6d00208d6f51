"""What takes further runs to find out, and so follows the failure: `search/causes/` asks for it."""
