# The peers that `./dev bench` measures against. The product itself never needs Python.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - numpy=2.4.6
  - scipy=1.17.1
  - pandas=3.0.6
  - numba=0.68.0
  - numbalsoda=0.3.5
  - py-xgboost=3.4.2=cpu*
  - scikit-learn=1.9.1
  - pytorch=2.13.0=cpu_generic*
  - pip
  - pip:
      - adm1-numba==0.1.0
      - tabpfn==10.5.0
