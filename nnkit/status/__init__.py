"""`nnkit status`: what a student's notebooks earn on a fresh run."""
