"""Where jobs live: in processes on this machine, or on a Dask cluster.

Little is imported here, so that the jobs can start while the rest of the judge loads.
"""
