"""Every reason for which Rakieta refuses a move. The codes are public and stable."""

from boardrules.core.wording.phrases import phrase
from boardrules.core.wording.refusals import Refusals

refuse = Refusals(
    wrong_phase=phrase("You cannot do that now: {expected}."),
    answer_too_long=phrase(
        "An answer has at most {limit} characters, and this has {length}: shorten it."
    ),
    answer_not_one_line=phrase("An answer is one line: take out the line break."),
    answer_broken=phrase("This answer has half a character, such as a cut emoji: type it again."),
    unknown_word=phrase("No sheet has the answer {word:quoted}: leave it out of the verdict."),
)
