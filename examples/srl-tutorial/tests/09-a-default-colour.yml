name: A default colour
tags: [9. Strata and the ground graph]
description: |-
  A part with a weight is black unless the data gives it a colour. Try a plain `NOT` first,
  and read why it is refused.
subject: sqlib:rule-set/A default colour
prefixes:
  "": https://example.org/workshop/
cases:
  - dataGraphs: [{dataGraphId: workshop}]
    expected:
      graph: |
        :tyre :colour "black" .
        :bearing :colour "black" .
        :brake :colour "black" .
