"""Reading arrays, frames and Dask collections as rows that the core can view."""
