# These run the `spirl` on the PATH. It works on files in parallel itself, so one process is enough.
- id: spirl-check
  name: spirl check
  description: Report every mistake in MLIR files of the SPIR-V dialect.
  entry: spirl check
  language: system
  files: \.mlir$
  require_serial: true

- id: spirl-fmt
  name: spirl fmt
  description: Indent MLIR files and tidy their spacing.
  entry: spirl fmt
  language: system
  files: \.mlir$
  require_serial: true
