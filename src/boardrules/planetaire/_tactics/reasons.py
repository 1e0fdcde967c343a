"""Why the greedy player chose its move: one sentence for each branch of its choice."""

from boardrules.core.phrases import phrase

NO_CHOICE = phrase("There is nothing else to do.")
BEST_ALLOWED = phrase("The usual choice is not allowed, and this is the next best.")

DISCARD_HELPS = phrase("The top discard is of more use than an unseen card is likely to be.")
DISCARD_IS_NO_HELP = phrase("An unseen card is likely to be of more use than the top discard.")
LEAST_USEFUL_MOON = phrase("This is the moon that your suites need least.")

NEW_PLANET = phrase("This adds a new planet to your Tour.")
FILLS_A_ZONE = phrase("It scores nothing, but you need a suite in this zone to go out.")
FILLS_A_ROW = phrase("You need this row to go out, and you will draw one more card next turn.")
SUITE_NEEDS_IT = phrase("The suite of {planet} needs this wild as a moon.")
WINS_A_WILD = phrase("This brings a wild into your hand for another suite.")
FREES_A_WILD = phrase("You hold a card that can take its place in the row, which frees the wild.")
SETS_A_RIVAL_BACK = phrase("You gain a wild, and a rival is one card further from going out.")
GOES_OUT = phrase("This goes out, and there is too little to gain from playing on.")

EXTRA_TURN = phrase("This gives you another turn.")
DRAWS_MORE = phrase("You have little use for this moon, and will draw one more card without it.")
NO_USE_IN_HAND = phrase("This card belongs in no suite, so it is only of use on the pile.")
LEAST_USEFUL_CARD = phrase("Of all your cards, this is the one that costs you least to part with.")
BREAKS_A_DEADLOCK = phrase("The round is stuck, so letting any card go may free it.")
