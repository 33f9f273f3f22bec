name: A recall spreads
tags: [6. Recursion]
description: |-
  The bearing is `:Recalled`. Everything that contains it, however deep, is `:Affected`. This
  rule reaches only the hub: add another.
subject: sqlib:rule-set/A recall spreads
prefixes:
  "": https://example.org/workshop/
cases:
  - dataGraphs: [{dataGraphId: workshop}]
    expected:
      graph: |
        :hub a :Affected .
        :wheel a :Affected .
        :bicycle a :Affected .
