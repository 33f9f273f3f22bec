name: 4. Filters
description: |-
  `FILTER` keeps the matches for which an expression is true.

  - A body is read **from top to bottom**, so a filter must come after the patterns that bind
    its variables. Otherwise the rule is not *well-formed*, and does not run.
  - An expression that fails, such as comparing a number with text, drops that match.
