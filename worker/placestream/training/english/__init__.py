"""Training of the English path: the name classifier, the teacher and the distilled encoder."""
