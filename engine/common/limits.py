"""The most that mazectl accepts, from the prompt and from a file alike."""

FILE_BYTES = 5_000_000
WORKBOOK_BYTES = 25_000_000  # once it is unpacked
COMBATANTS = 1_000
DICE = 1_000
DICE_A_COMMAND = 25_000
TERMS = 200  # in one sum
SIDES = 1_000
NAME_LENGTH = 200
LINE_LENGTH = 20_000
WORDS = 200  # in a value that options follow; and entries, in a typed list
NUMBER = 1_000_000
RONA = 1_000
LEVEL = 10
NESTING = 20
FIGHTS = 1_000_000
