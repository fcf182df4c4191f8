"""A library at night."""

from themes import Theme

MY_THEME = Theme(
    welcome="The library is shut, and your essay is still inside. You slip in at the southwest window.",
    prompt="Tiptoe N, S, E or W? ",
    prize="Your essay is lying on a desk. You tuck it under your arm.",
    pit="You step into the book chute, and are filed in the basement for ever.",
    monster="The night librarian looks up. Your fines are beyond counting.",
    near_monster='Someone nearby says "Shh".',
    near_pit="You hear books sliding down into the dark.",
    all_clear="Only the clock is ticking.",
    wall="A bookcase fills that side from floor to ceiling.",
    unknown="The floor plan knows only N, S, E and W.",
    won="You climb out with the essay, hours before it is due.",
    escaped="You climb out with nothing, and start composing an excuse.",
    lost="You are now overdue.",
)
