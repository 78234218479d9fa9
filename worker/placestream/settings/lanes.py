"""How many cores `run` and `locate` keep busy."""

from pydantic import NonNegativeInt

from placestream.settings.base import Settings


class LaneSettings(Settings):
    lanes: NonNegativeInt = 0
    """Processes that run the models. 0 takes one a core, up to four; with masked-lm or translation there is one."""
