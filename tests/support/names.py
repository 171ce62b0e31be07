"""Awkward names, and what each seat is then called, on the page and by the server.

In a label, `?` stands for the one that is made up for the seat, and `#` for the seat's number.
"""

ASTRONAUT = "\N{WOMAN}\u200d\N{ROCKET}"
HEART = "\N{HEAVY BLACK HEART}\ufe0f"
PERSIAN = "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"

CASES = {
    "plain": [("Ada", "Ada"), ("Zoë", "Zoë"), ("Zoe", "Zoe"), ("李", "李"), ("...", "...")],
    "blank": [(None, "?"), (" ", "?"), ("\t\r\n", "?"), ("\xa0\u3000\u2003", "?"), ("Bo", "Bo")],
    "invisible": [
        ("\u200b", "?"),
        ("\u200d\ufe0f\u2060\ufeff", "?"),
        ("\u202e\u2066\xad", "?"),
        ("\U000e0041\U000e0100", "?"),
        ("\u0301\u034f", "?"),
    ],
    "fillers": [("\u3164", "?"), ("\u115f\u1160", "?"), ("\uffa0", "?"), ("\u2800", "?")],
    "twins": [("Bot", "Bot #"), ("Ada", "Ada"), ("Bot", "Bot #")],
    "spaces": [
        ("Jo Ann", "Jo Ann #"),
        (" Jo  Ann ", "Jo Ann #"),
        ("Jo\u3164Ann", "Jo Ann #"),
        ("JoAnn", "JoAnn #"),
    ],
    "zero width": [("Ada", "Ada #"), ("A\u200bda", "Ada #"), ("A\u200dda\ufe0f", "Ada #")],
    "case": [("ada", "ada #"), ("ADA", "ADA #"), ("Groß", "Groß #"), ("GROSS", "GROSS #")],
    "forms": [
        ("Zo\xeb", "Zoë #"),
        ("Zoe\u0308", "Zoë #"),
        ("Bo", "Bo #"),
        ("\uff22\uff4f", "\uff22\uff4f #"),
    ],
    "lookalikes": [
        ("Ada", "Ada #"),
        ("\u0410d\u0430", "\u0410d\u0430 #"),
        ("Bill", "Bill #"),
        ("BiII", "BiII #"),
    ],
    "controls": [("\x1b[2JBo\r\nb\x9b", "[2JBo b"), ("\u202eadA", "adA"), ("Cy\u2028", "Cy")],
    "joiners that shape": [(ASTRONAUT, ASTRONAUT), (HEART, HEART), (PERSIAN, PERSIAN)],
    "joiners that don't": [("李\u200d明", "李\u200d明 #"), ("李明\u200d", "李明 #")],
    "the page's words": [("You", "You #"), ("someone", "someone #"), ("Open seat", "Open seat #")],
}


def cases(nameless, number):
    """Each case's names and labels, where seats are called `nameless(seat)` and `number(seat)`."""
    made_up = {
        "another's made-up label": [(nameless(1), f"{nameless(1)} #"), ("\u200b", "?")],
        "another's numbered label": [
            ("Bo", "Bo #"),
            ("Bo", "Bo #"),
            (f"Bo {number(0)}", f"Bo {number(0)} #"),
        ],
    }
    return {
        case: (
            [name for name, _ in seats],
            [
                label.replace("?", nameless(seat)).replace("#", number(seat))
                for seat, (_, label) in enumerate(seats)
            ],
        )
        for case, seats in (CASES | made_up).items()
    }


FOR_PLAYERS = cases(lambda seat: f"Player {seat + 1}", lambda seat: f"({seat + 1})")
FOR_RECORDS = cases("Seat {}".format, "(seat {})".format)
