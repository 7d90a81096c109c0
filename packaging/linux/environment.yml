# The packaging tools. `./dev package` installs them into .deps/package.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - patchelf=0.19.2
  - freetype=2.14.3  # The library's own package lacks its licence.
