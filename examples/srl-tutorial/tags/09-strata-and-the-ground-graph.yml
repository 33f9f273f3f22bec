name: 9. Strata and the ground graph
description: |-
  `NOT` and `GROUP` can answer only once everything that they look at has been inferred. So
  rules are sorted into **strata**, and each stratum finishes before the next begins.

  - A rule that negates its own output fits in no stratum. The rule set does not *stratify*,
    and does not run.
  - `NOT GROUND { … }` looks only at the **ground graph**: the data as it was given, without
    `DATA` blocks or inferences. It depends on no rule, which is how to write a default.
