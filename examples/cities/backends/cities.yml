description: The example's data graph, in memory.
backendType: jena-memory
config:
  sources:
    - dataGraphId: cities
