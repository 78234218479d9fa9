"""Settles a micro-batch's candidates with two masked language models."""

from collections.abc import Sequence

from placestream.device import resolve_device
from placestream.extras import require_torch
from placestream.gazpne.candidates import Classified, ClassifiedPost
from placestream.gazpne.masked_lm import neighbours
from placestream.gazpne.masked_lm.estimator import TypeEstimator
from placestream.gazpne.masked_lm.names import Name, NameFinder
from placestream.gazpne.masked_lm.rules import Findings, is_place
from placestream.gazpne.masked_lm.sentences import extrinsic_sentence, name_of
from placestream.gazpne.masked_lm.weighing import Answers, Support, weigh
from placestream.gazpne.masked_lm.word_types import MODEL_FILE, TypeMix, WordTypes
from placestream.models import model_file
from placestream.places import Mention
from placestream.settings.masked_lm import MaskedLmSettings

_WORST_CONTEXT = TypeMix(location=0.0, person=0.9, organisation=0.9)  # some alternatives are always of no type
_MOST_CONFIDENCE = 0.95  # even the surest names are sometimes teams or titles


class MaskedLmDisambiguator:
    def __init__(self, settings: MaskedLmSettings) -> None:
        require_torch("--disambiguator masked-lm")
        from placestream.gazpne.masked_lm.filler import MaskFiller

        device = resolve_device(settings.device)
        self._settings = settings
        self._word_types = WordTypes.load(model_file(MODEL_FILE, settings.models))
        self.estimator = TypeEstimator(
            MaskFiller(settings.intrinsic_model, "--intrinsic-model", device, settings.alternatives),
            MaskFiller(settings.extrinsic_model, "--extrinsic-model", device, settings.alternatives),
            self._word_types,
            settings.intrinsic_cache,
        )

    def settle(self, classified: Classified) -> list[list[Mention]]:
        by_post = [(post, NameFinder(post, self._word_types).names()) for post in classified.posts]
        answers = iter(self._ask([(post, name) for post, names in by_post for name in names]))
        return [self._decide(post, names, [next(answers) for _ in names]) for post, names in by_post]

    def needs_context(self, post: ClassifiedPost, name: Name) -> bool:
        """False for a name such as "Texas", which the rules accept on the dictionary's word against any context."""
        prior = self._word_types.prior(name_of(post.tokens, name.first, name.stop))
        if prior is None or neighbours.parental_sequences(post, name):
            return True
        return not self._judge(post, name, Answers(prior, _WORST_CONTEXT, True, []), Support.NONE)

    def _ask(self, names: Sequence[tuple[ClassifiedPost, Name]]) -> list[Answers]:
        """One round of batches for each model, whatever the number of posts."""
        asked = {
            i: extrinsic_sentence(post.tokens, name.first, name.stop)
            for i, (post, name) in enumerate(names)
            if self.needs_context(post, name)
        }
        heard = dict(zip(asked, self.estimator.extrinsic(list(asked.values())), strict=True))
        contexts = [heard.get(i, TypeMix()) for i in range(len(names))]
        spellings = []
        for (post, name), context in zip(names, contexts, strict=True):
            # R1 turns on the parental sequences only where the context speaks for a person.
            parents = neighbours.parental_sequences(post, name) if context.person > context.location else []
            spellings.append([name_of(post.tokens, *span) for span in [(name.first, name.stop), *parents]])
        intrinsic = self.estimator.intrinsic([spelling for some in spellings for spelling in some])
        return [
            Answers(intrinsic[own], context, self._word_types.prior(own) is not None, [intrinsic[p] for p in parents])
            for context, (own, *parents) in zip(contexts, spellings, strict=True)
        ]

    def _decide(self, post: ClassifiedPost, names: list[Name], answers: list[Answers]) -> list[Mention]:
        """Each name is judged alone. Then each place lends its support to the names beside it."""
        alone = (self._judge(post, n, answers[i], neighbours.support_of_words(post, n)) for i, n in enumerate(names))
        confidences = {i: confidence for i, confidence in enumerate(alone) if confidence}
        unspread = list(confidences)
        while unspread:
            place = unspread.pop()
            for i in (place - 1, place + 1):
                if i in range(len(names)) and i not in confidences:
                    support = neighbours.support_of_place(post, names[i], names[place])
                    if support and (confidence := self._judge(post, names[i], answers[i], support)):
                        confidences[i] = confidence
                        unspread.append(i)

        mentions, taken = [], 0
        places = sorted(confidences)
        for i, following in zip(places, [*places[1:], None], strict=False):
            free = range(taken, len(post.tokens) if following is None else names[following].first)
            first, taken = neighbours.grown(post, names[i], free)
            start, end = post.tokens.starts[first], post.tokens.ends[taken - 1]
            mentions.append(Mention(start, end, names[i].kind, confidences[i]))
        return mentions

    def _judge(self, post: ClassifiedPost, name: Name, answers: Answers, support: Support) -> float | None:
        """For a place, the chance that its name or its context is right about it."""
        intrinsic, extrinsic = weigh(answers, name.standing, support, bool(neighbours.parental_sequences(post, name)))
        parents = () if support is Support.ADDRESS else answers.parents
        if not is_place(Findings(intrinsic, extrinsic, name.numbered_or_abbreviated, parents), self._settings):
            return None
        return min(1 - (1 - intrinsic.location) * (1 - extrinsic.location), _MOST_CONFIDENCE)
