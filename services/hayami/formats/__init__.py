"""Files in (`read`) and files out (`write`), shared by the command line, the Python API and the gateway."""
