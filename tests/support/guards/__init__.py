"""Checks on stored notebooks that nbval does not make. Each returns a list of complaints."""
