"""The names of kinds of monster and of prepared encounters."""

from dataclasses import replace

from engine.common.errors import Malformed, Unknown
from engine.common.names import exactly, pick_named
from engine.common.text import fold, in_quotes, singulars
from engine.language.grammar import Args, Context, Several, Slot
from engine.language.slots import naming, numbers
from engine.language.words import IN_WORDS, Phrase
from engine.model.state import Campaign, Encounter, Kind
from engine.rules import bestiary, finishing
from engine.rules.encounters import find_encounter


def _kind_called(campaign: Campaign, typed: str) -> Kind | None:
    """By its whole name, or the plural of that."""
    forms = sorted(singulars(typed), key=lambda form: (form != fold(typed), form))
    return next(filter(None, (bestiary.exact_kind(campaign, form) for form in forms)), None)


def _kind(phrase: Phrase, context: Context, args: Args) -> str:
    """With a level, anything but a whole name is improvised."""
    campaign = context.campaign
    if "level" not in args:
        return bestiary.find_kind(campaign, phrase.text, "With level N, it is improvised.").name
    if known := bestiary.exact_kind(campaign, phrase.text) if phrase.quoted else _kind_called(campaign, phrase.text):
        return known.name
    first, rest = phrase.words[0], phrase[1:]
    if rest and first.text in ("hero", "monster", "encounter", "room"):
        raise naming.Astray(phrase, f"the word {first.text}, and add brings monsters to the table")
    if rest and numbers.starts_a_count(first) and (first.text not in IN_WORDS or rest.bare.endswith("s")):
        naming.refuse_unless_known(phrase, context, f"the count {first.text}")
    if not phrase.quoted and (encounter := exactly(phrase.text, campaign.encounters)):
        cause = f"{encounter.name} is an encounter, and has no level. A monster of that name needs double quotes."
        raise Malformed(cause, replacements=[in_quotes(phrase.text)])
    return naming.new_name(phrase, context)


def _kind_or_encounter(phrase: Phrase, context: Context, args: Args) -> Several | str:
    campaign, typed = context.campaign, phrase.text
    if "level" in args or "count" in args or exactly(typed, campaign.bestiary):
        return _kind(phrase, context, args)
    if exact := exactly(typed, campaign.encounters) or exactly(typed, bestiary.built_in()):
        return Several(encounter=exact.name) if isinstance(exact, Encounter) else exact.name
    own: list[Kind | Encounter] = [*campaign.bestiary, *campaign.encounters]
    found = pick_named(
        typed, own, bestiary.built_in(), what="kind of monster or encounter", advice="With level N, it is improvised."
    )
    return Several(encounter=found.name) if isinstance(found, Encounter) else found.name


def _encounter(phrase: Phrase, context: Context, _: Args) -> str:
    try:
        return find_encounter(context.campaign, phrase.text).name
    except Unknown:
        if (shorter := phrase.without(("the",))) is phrase:
            raise
    return find_encounter(context.campaign, shorter.text).name


def _kinds(context: Context, _: Args) -> list[str]:
    return [kind.name for kind in bestiary.all_kinds(context.campaign)]


def _playable(context: Context, _: Args) -> list[str]:
    return [encounter.name for encounter in finishing.rooms_in_play(context.campaign) if encounter.monsters]


KIND = Slot("KIND", _kind, _kinds, sorts=("kind",), most_words=12, is_new=True, read_last=True)
ENCOUNTER = Slot("ENCOUNTER", _encounter, _playable, sorts=("room",))
KIND_OR_ENCOUNTER = replace(
    KIND,
    label="KIND|ENCOUNTER",
    read=_kind_or_encounter,
    choices=lambda context, args: _kinds(context, args) + ([] if "count" in args else _playable(context, args)),
    sorts=("kind", "room"),
)
