- id: mlir-gpu-check
  name: Check MLIR
  entry: mlir-gpu-lsp check
  language: node
  files: \.(mlir|ttir|ttgir)$
- id: mlir-gpu-format
  name: Format MLIR
  entry: mlir-gpu-lsp format
  language: node
  files: \.(mlir|ttir|ttgir)$
