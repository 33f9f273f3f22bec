name: Who supplies what
tags: [1. A first rule]
description: |-
  This rule points the wrong way. Make it say that each supplier `:supplies` its parts.
subject: sqlib:rule-set/Who supplies what
prefixes:
  "": https://example.org/workshop/
cases:
  - dataGraphs: [{dataGraphId: workshop}]
    expected:
      graph: |
        :alder :supplies :frame .
        :birch :supplies :tyre, :bearing .
