"""Where inputs come from: one module for each source. They run programs only through a Job."""
