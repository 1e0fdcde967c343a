"""The rulebook, with a file for each step of play. Read them in this order:

setup       the cards are drawn, and a round begins
choose      the leader picks a category
write       everyone fills in a sheet and hands it in
confront    the leader gives the table's verdict, which ends the round
scoring     what each answer pays
ending      when the game ends, and who wins
presence    players leave and join, at any time

`apply` sends each move to its step, and `refusals` has the reasons for saying no.
"""
