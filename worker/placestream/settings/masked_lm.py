"""Settings of `--disambiguator masked-lm`. The thresholds' defaults are those of the GazPNE2 paper."""

from typing import Annotated

from pydantic import Field, NonNegativeInt

from placestream.settings.english import EnglishSettings

Probability = Annotated[float, Field(ge=0, le=1)]


class MaskedLmSettings(EnglishSettings):
    extrinsic_model: str = "FacebookAI/roberta-base"
    """masked-lm: the model that fills a candidate's slot in its post. The paper's is vinai/bertweet-base."""

    intrinsic_model: str = "google-bert/bert-base-cased"
    """masked-lm: the model that completes "<candidate> is a ...". A Hugging Face name or a folder."""

    alternatives: Annotated[int, Field(ge=1, le=300)] = 40
    """masked-lm: how many of a mask's likeliest words are typed (n in equation 1)."""

    person_threshold: Probability = 0.6
    """masked-lm, R1: the intrinsic probability of Person above which a run of proper nouns may veto a word in it."""

    abbreviation_threshold: Probability = 0.2
    """masked-lm, R2: the extrinsic probability of Location above which an abbreviation or numbered name is a place."""

    combined_threshold: Annotated[float, Field(ge=0, le=2)] = 0.5
    """masked-lm, R3: the sum of both probabilities of Location above which a candidate is a place."""

    extrinsic_threshold: Probability = 0.3
    """masked-lm, R3: the extrinsic probability of Location above which a candidate is a place."""

    intrinsic_cache: NonNegativeInt = 50_000
    """masked-lm: how many recent names keep their intrinsic probabilities."""
