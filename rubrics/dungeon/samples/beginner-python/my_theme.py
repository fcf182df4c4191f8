import themes

MY_THEME = themes.Theme(
    "You are a mouse in the kitchen. Get the cheese and come home.",
    "Scurry where? ",
    "Cheese!",
    "You fall in the sink.",
    "The cat gets you.",
    "You hear purring.",
    "You hear dripping.",
    "All is quiet.",
    "That is the skirting board.",
    "Mice know only N, S, E and W.",
    "Home, with supper.",
    "Home, and hungry.",
    "The mouse hole stays empty.",
)
