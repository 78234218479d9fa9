"""Running the stages on every core, and keeping one bad post from taking its batch with it."""
