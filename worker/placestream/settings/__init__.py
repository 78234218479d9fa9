"""Every setting, once. Each is a flag, a PLACESTREAM_* variable and a key in a TOML file."""
