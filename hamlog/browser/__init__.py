"""hamlog in a browser alone: the folder that `hamlog app` writes, and the Python that runs in its worker."""
