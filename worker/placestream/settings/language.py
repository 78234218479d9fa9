"""Settings of language detection, routing and translation."""

from typing import Literal

from pydantic import field_validator

from placestream.settings.base import Settings


class LanguageSettings(Settings):
    language: Literal["auto", "en", "es"] = "auto"
    """The language of every post, for a feed known to hold only one. auto detects it post by post."""

    language_detector: Literal["fast", "both", "langdetect"] = "fast"
    """fast is fastText with word frequencies; both also asks langdetect about close calls; or langdetect alone."""

    english_extractor: Literal["gazpne2", "crf"] = "gazpne2"
    """The path of English posts. crf is the Spanish geoparser with its English pack."""

    translate_spanish: bool = False
    """Translate Spanish posts and read them by the English path. Needs the torch extra."""

    translate_other: bool = False
    """Translate posts in other languages, whose text is otherwise not searched. Needs the torch extra."""

    translation_model: str = "google/flan-t5-base"
    """The sequence-to-sequence model that translates into English: a Hugging Face name or a folder."""

    translation_prompt: str = "Translate {language} to English: {text}"
    """What the translation model is given. Use "{text}" for a model that only translates."""

    @field_validator("translation_prompt")
    @classmethod
    def _holds_the_text(cls, prompt: str) -> str:
        if "{text}" not in prompt:
            raise ValueError("must hold {text}, which stands for the post")
        return prompt
