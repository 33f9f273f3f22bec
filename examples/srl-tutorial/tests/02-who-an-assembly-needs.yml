name: Who an assembly needs
tags: [2. Joining patterns]
description: |-
  An assembly `:needs` the suppliers of its own direct parts. At present every assembly needs
  every supplier: join the two patterns.
subject: sqlib:rule-set/Who an assembly needs
prefixes:
  "": https://example.org/workshop/
cases:
  - dataGraphs: [{dataGraphId: workshop}]
    expected:
      graph: |
        :bicycle :needs :alder .
        :wheel :needs :birch .
        :hub :needs :birch .
