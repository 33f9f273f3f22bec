name: 1. A first rule
description: |-
  A rule makes new triples from those you have.

  ```
  RULE { head } WHERE { body }
  ```

  - The **body** is a pattern. Each way that it matches the data gives values to its
    variables.
  - The **head** is a template, filled in once for each match.
  - A run gives the *inference graph*: only the triples that were not in the data already.
