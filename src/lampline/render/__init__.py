"""Shapes in; SVG, PNG, PDF or terminal text out. Nothing here knows either puzzle.

shapes.Picture -> terminal
               -> board, layout or plot -> vector.Page -> svg -> png
                                                       -> pdf
"""
