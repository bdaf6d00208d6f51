"""Every sentence that the user reads. Nothing here prints, or knows how it will be shown."""
