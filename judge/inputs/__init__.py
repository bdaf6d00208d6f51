"""Where inputs come from: one module for each source, registered in `stages`."""
