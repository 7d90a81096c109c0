digestwin_layer(core PUBLIC fmt::fmt PRIVATE Qt6::Core FastFloat::fast_float)

digestwin_layer(process
    PUBLIC core
    PRIVATE Qt6::Core Eigen3::Eigen hwy::hwy tomlplusplus::tomlplusplus)
target_include_directories(process SYSTEM PRIVATE "${BOOST_ODEINT_INCLUDE_DIR}")
target_include_directories(process PRIVATE process)  # Highway includes a source file by name.
file(GLOB presets CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/presets/*.toml")
qt_add_resources(process presets BASE "${PROJECT_SOURCE_DIR}/resources" PREFIX / FILES ${presets})

digestwin_layer(audit PUBLIC core)
digestwin_layer(data PUBLIC core PRIVATE Qt6::Core)
digestwin_layer(learn PUBLIC core PRIVATE Eigen3::Eigen xgboost::xgboost)
digestwin_layer(store PUBLIC core PRIVATE HighFive::HighFive)

digestwin_layer(studies PUBLIC process audit data learn Qt6::Core PRIVATE store)
target_compile_definitions(studies PRIVATE DIGESTWIN_VERSION="${PROJECT_VERSION}")

# Only -O3 unrolls the loops over states and stages, which the solvers' speed rests on.
if(NOT MSVC)
    target_compile_options(process PRIVATE $<$<CONFIG:Release>:-O3>)
endif()
