"""Plain stand-ins for the symbols, for a terminal that has only ASCII."""

# Each takes one cell, as what it replaces does, so nothing moves.
_ASCII = str.maketrans(
    "★☠✝▶▷›→↑↓·…▁▂▃▄▅▆▇█│─×±✓▸←╭╮╰╯┼╲╱▌▾¶┏┓┗┛━┃├┤┴┣┫┻", "*x+>:>>^v-~._-==###|-x~+><+++++\\/|v|####=#+++###"
)


def in_ascii(text: str) -> str:
    return text.translate(_ASCII)
