generatorName: dart
inputSpec: portable.yaml
outputDir: clients/dart
additionalProperties:
  pubName: cardledger
  # Without it, a request would hold a null for each field that is not set, and be refused.
  useOptional: true
# Without these, a null in a list of strings, such as `seat_tokens`, would throw.
typeMappings:
  string+or-null: dynamic
modelNameMappings:
  dynamic: dynamic
languageSpecificPrimitives: [dynamic]
