"""Language detection and routing."""
