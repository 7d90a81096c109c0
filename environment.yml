# Everything the build needs but QCustomPlot. `./dev` installs it into .deps/build.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx=15.3.0
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - qt6-main=6.11.1
  - qt6-charts=6.11.1
  - libgl-devel=1.7.0
  - libxgboost=3.4.2=cpu*
  - libtorch=2.13.0=cpu_generic*
  - hdf5=2.2.0=nompi*
  - highfive=3.3.0
  - libboost-headers=1.91.0
  - eigen=5.0.1
  - cli11=2.7.2
  - tomlplusplus=3.3.0
  - libhwy=1.4.0
  - libzip=1.12.1
  - uchardet=0.0.8
  - fmt=12.1.0
  - fast_float=8.1.0
  - ceres-solver=2.2.0=cpu*
  - glpk=5.0
