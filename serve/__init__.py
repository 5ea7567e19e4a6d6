"""The Ray Serve app: API, overlay pages and viewer."""
