name: Sudoku
description: A puzzle with 23 clues, solved by rules.
defaultBackend: solved-sudoku
prefixes:
  sudoku: https://example.org/sudoku/
