generatorName: swift6
inputSpec: portable.yaml
outputDir: clients/swift
additionalProperties:
  projectName: Cardledger
