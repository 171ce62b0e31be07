generatorName: kotlin
inputSpec: portable.yaml
outputDir: clients/kotlin-gson
additionalProperties:
  packageName: cardledger
  serializationLibrary: gson
# It would be `propertyEntries`.
nameMappings:
  entries: entries
