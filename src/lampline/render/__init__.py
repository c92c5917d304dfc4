"""Shapes in; SVG, PNG, PDF or terminal text out. Nothing here knows either puzzle.

shapes.Picture -> terminal
               -> board, layout -> vector.Page -> svg -> raster
                                               -> pdf
"""
