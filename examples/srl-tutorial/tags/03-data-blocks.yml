name: 3. DATA blocks
description: |-
  A rule set can bring facts of its own in a `DATA` block.

  - `DATA` holds triples without variables.
  - Rules match them as they match the data.
  - They are part of the inference graph, unless the data has them already.
