backendType: jena-memory
config:
  sources:
    - dataGraphId: towns
