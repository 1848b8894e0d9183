# Validation looks at the whole project, since a change to one file can break another.
- id: lexgroup-validate
  name: lexgroup validate
  description: Check the passes, rulings, finals and links.
  entry: lexgroup validate
  language: python
  pass_filenames: false
  always_run: true
- id: lexgroup-fmt
  name: lexgroup fmt
  description: Rewrite the files that are being committed in canonical form.
  entry: lexgroup fmt
  language: python
  files: (^|/)(lexgroup\.toml|(groupings|mappings|trials)/.+\.toml)$
  require_serial: true
