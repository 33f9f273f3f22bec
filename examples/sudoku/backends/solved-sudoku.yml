backendType: jena-memory
config:
  sources:
    - dataGraphId: puzzle
  ruleSetId: solver
