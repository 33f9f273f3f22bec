name: The same order in SRL
tags: [10. Coming from SPARQL]
description: |-
  Make the rule infer what the example constructs. You can paste the query's last two lines
  and convert them.
subject: sqlib:rule-set/The same order in SRL
prefixes:
  "": https://example.org/workshop/
cases:
  - dataGraphs: [{dataGraphId: workshop}]
    expected:
      graph: |
        :brake :orderGrams 3000 .
