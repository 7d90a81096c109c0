digestwin_layer(core
    PUBLIC fmt::fmt
    PRIVATE Qt6::Core Qt6::Core5Compat FastFloat::fast_float tomlplusplus::tomlplusplus
            libzip::zip "${UCHARDET_LIBRARY}")

digestwin_layer(process
    PUBLIC core
    PRIVATE Qt6::Core Eigen3::Eigen hwy::hwy tomlplusplus::tomlplusplus)
target_include_directories(process SYSTEM PRIVATE "${BOOST_ODEINT_INCLUDE_DIR}")
target_include_directories(process PRIVATE process)  # Highway includes a source file by name.
file(GLOB presets CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/presets/*.toml")
qt_add_resources(process presets BASE "${PROJECT_SOURCE_DIR}/resources" PREFIX / FILES ${presets})

digestwin_layer(audit PUBLIC core)
digestwin_layer(data
    PUBLIC core
    PRIVATE Qt6::Core Qt6::Network tomlplusplus::tomlplusplus)
file(GLOB datasets CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/datasets/*.toml"
    "${PROJECT_SOURCE_DIR}/datasets/examples/*.csv")
qt_add_resources(data datasets BASE "${PROJECT_SOURCE_DIR}" PREFIX / FILES ${datasets})

digestwin_layer(learn PUBLIC core PRIVATE Qt6::Core Eigen3::Eigen xgboost::xgboost)
target_include_directories(learn SYSTEM PRIVATE "${CERES_INCLUDE_DIR}" "${BOOST_ODEINT_INCLUDE_DIR}")
digestwin_layer(store PUBLIC core PRIVATE HighFive::HighFive)

digestwin_layer(studies
    PUBLIC process audit data learn store Qt6::Core
    PRIVATE hwy::hwy_contrib tomlplusplus::tomlplusplus "${GLPK_LIBRARY}")
target_include_directories(studies SYSTEM PRIVATE "${BOOST_ODEINT_INCLUDE_DIR}")
qt_add_resources(studies feedstocks BASE "${PROJECT_SOURCE_DIR}/resources" PREFIX /
    FILES "${PROJECT_SOURCE_DIR}/resources/feedstocks.toml")
file(GLOB teaching CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/lessons/*.toml"
    "${PROJECT_SOURCE_DIR}/resources/equations/*.toml")
qt_add_resources(studies teaching BASE "${PROJECT_SOURCE_DIR}/resources" PREFIX / FILES ${teaching})
set_source_files_properties(studies/manifest.cpp PROPERTIES
    COMPILE_DEFINITIONS DIGESTWIN_VERSION="${PROJECT_VERSION}")

# Nothing links the module. The programs look for it in their own folder.
if(DIGESTWIN_NEURAL)
    file(GLOB neural_sources CONFIGURE_DEPENDS neural/*.cpp)
    add_library(neural MODULE ${neural_sources})
    set_target_properties(neural PROPERTIES
        PREFIX "" OUTPUT_NAME digestwin-neural CXX_VISIBILITY_PRESET hidden
        LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    target_include_directories(neural PRIVATE
        neural $<TARGET_PROPERTY:learn,INTERFACE_INCLUDE_DIRECTORIES>)
    target_link_libraries(neural PRIVATE torch hwy::hwy digestwin_options)
endif()

# Only -O3 unrolls and inlines the inner loops of the solvers and of the reader.
if(NOT MSVC)
    target_compile_options(process PRIVATE $<$<CONFIG:Release>:-O3> -fno-math-errno)
    target_compile_options(data PRIVATE $<$<CONFIG:Release>:-O3>)
    set_source_files_properties(learn/least_squares.cpp learn/forecast/gompertz_plant.cpp
        PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
endif()
