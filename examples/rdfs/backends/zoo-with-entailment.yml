backendType: jena-memory
config:
  sources:
    - dataGraphId: zoo
  ruleSetId: rdfs
