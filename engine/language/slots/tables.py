"""The Maze Controller's own tables by name, and the faces of their rows."""

from dataclasses import replace

from engine.common.errors import Malformed, Refusal
from engine.common.names import exactly, pick_named
from engine.language.grammar import Args, Context, Several, Slot
from engine.language.slots import labels, naming, new_things, numbers
from engine.language.words import Phrase
from engine.model.house_rules import faces_of


def _names(context: Context, _: Args) -> list[str]:
    return [one.name for one in context.campaign.tables]


def _table(phrase: Phrase, context: Context, _: Args) -> str:
    tables = context.campaign.tables
    typed = phrase.text if exactly(phrase.text, tables) else phrase.without(("on",)).without(("the",)).text
    return pick_named(typed, tables, what="table", advice="" if tables else "Make one with table NAME.").name


def _old_or_new(phrase: Phrase, context: Context, args: Args) -> str:
    """A new name takes in neither a range, nor a number that follows an old one."""
    tables = context.campaign.tables
    if known := exactly(phrase.text, tables):
        return known.name
    for at, word in enumerate(() if phrase.quoted else phrase.words):
        if numbers.is_numeric(word) and (not word.bare.isalnum() or exactly(phrase[:at].text, tables)):
            raise naming.Astray(phrase, f"the range {word.text}")
    name: str = new_things.PLACE.read(phrase, context, args)
    return name


def _dice_or_table(phrase: Phrase, context: Context, args: Args) -> str | Several:
    try:
        amount: str = numbers.DICE.read(phrase, context, args)
    except Refusal:
        if not context.campaign.tables or (
            numbers.is_numeric(phrase.words[0]) and not exactly(phrase.text, context.campaign.tables)
        ):
            raise
        return Several(table=_table(phrase, context, args))
    return Several(table=phrase.text) if phrase.quoted and exactly(phrase.text, context.campaign.tables) else amount


def _label(phrase: Phrase, context: Context, args: Args) -> str:
    if "table" in args:
        raise Malformed(f"A roll on a table takes nothing after its name, {args['table']}.")
    label: str = labels.OF_A_ROLL.read(phrase, context, args)
    return label


TABLE = Slot("TABLE", _table, _names, sorts=("table",))
NAME = replace(new_things.PLACE, read=_old_or_new, choices=_names, sorts=("table",))
DICE_OR_TABLE = replace(numbers.DICE, label="DICE|TABLE", read=_dice_or_table, choices=_names, sorts=("dice", "table"))
LABEL_OF_DICE = replace(labels.OF_A_ROLL, read=_label)
RANGE = Slot("RANGE", lambda phrase, *_: faces_of(phrase.text), starts=numbers.is_numeric, most_words=1)
