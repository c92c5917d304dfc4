"""Shapes in; SVG, PNG, PDF or terminal text out. Nothing here knows either puzzle.

shapes.Picture -> terminal
               -> inking, layout -> ink.Sheet -> svg -> png
                                              -> pdf
"""
