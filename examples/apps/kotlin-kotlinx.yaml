generatorName: kotlin
inputSpec: portable.yaml
outputDir: clients/kotlin-kotlinx
additionalProperties:
  packageName: cardledger
  serializationLibrary: kotlinx_serialization
# kotlinx.serialization can't read `Any`, which `metadata` and the catalogue of rules would hold.
typeMappings:
  AnyType: JsonElement
importMappings:
  JsonElement: kotlinx.serialization.json.JsonElement
# It would be `propertyEntries`.
nameMappings:
  entries: entries
