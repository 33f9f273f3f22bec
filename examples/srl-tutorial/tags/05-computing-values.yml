name: 5. Computing values
description: |-
  `SET(?new := expression)` gives a computed value to a variable that has none yet.

  - If the expression fails, the match is dropped.
  - A rule with `SET` **runs once**, and may not depend on its own output. Otherwise it could
    count for ever.
