generatorName: csharp
inputSpec: portable.yaml
outputDir: clients/csharp
additionalProperties:
  packageName: Cardledger
