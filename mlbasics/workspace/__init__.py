"""The learner's own copy of the course: making it, updating it, and opening it in JupyterLab."""
