"""Guesses what a drawing shows. It is given the ink and nothing else.

model.sgm was trained on drawings by the players of Google's Quick, Draw! (CC BY 4.0).
"""
