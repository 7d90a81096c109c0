# The linters. `./dev lint` installs them into .deps/lint.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1.0
  - clang-22=22.1
  - python=3.13
  - ruff=0.16.9
