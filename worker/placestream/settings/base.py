"""What every group of settings shares."""

from pydantic_settings import BaseSettings, SettingsConfigDict

ENV_PREFIX = "PLACESTREAM_"


class Settings(BaseSettings):
    """A group of settings. A field's docstring is its help text and its line in the manual."""

    model_config = SettingsConfigDict(
        env_prefix=ENV_PREFIX,
        env_ignore_empty=True,
        enable_decoding=False,
        extra="forbid",
        frozen=True,
        hide_input_in_errors=True,
        use_attribute_docstrings=True,
    )
