"""Everything that makes the files in models/."""
