# Microsoft's OpenMP runtime, which xgboost.dll needs and Windows does not have.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - vcomp14=14.44.35208
