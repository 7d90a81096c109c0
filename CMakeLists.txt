cmake_minimum_required(VERSION 3.25)
project(Digestwin VERSION 0.4.0 LANGUAGES C CXX
    DESCRIPTION "A digital twin for anaerobic digesters")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

set(QCUSTOMPLOT_DIR "${PROJECT_SOURCE_DIR}/.deps/qcustomplot"
    CACHE PATH "The folder that holds qcustomplot.h and qcustomplot.cpp")

option(DIGESTWIN_NEURAL "Build the neural module, which needs LibTorch" ON)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Core5Compat Network Widgets Charts PrintSupport Svg Test)
find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(HighFive REQUIRED)
find_package(hwy REQUIRED)
find_package(libzip REQUIRED)
find_package(tomlplusplus REQUIRED)

find_package(xgboost REQUIRED)
find_library(UCHARDET_LIBRARY uchardet REQUIRED)  # Its CMake package names a file that it lacks.
find_library(GLPK_LIBRARY glpk REQUIRED)
find_path(CERES_INCLUDE_DIR ceres/tiny_solver.h REQUIRED)  # That solver needs no library.
find_path(BOOST_ODEINT_INCLUDE_DIR boost/numeric/odeint.hpp REQUIRED)

if(DIGESTWIN_NEURAL)
    find_package(Torch REQUIRED)
endif()

include(packaging/cmake/targets.cmake)

add_subdirectory(engine)
add_subdirectory(ui)
add_subdirectory(app)

enable_testing()
add_subdirectory(tests)

if(MINGW)
    include(packaging/windows/mingw-targets.cmake)
endif()
include(packaging/cmake/install.cmake)
