"""Where jobs live: in processes on this machine, or on a Dask cluster."""
