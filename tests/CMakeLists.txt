set(CMAKE_AUTOMOC ON)

set(DIGESTWIN_PUBLIC_DATA "${PROJECT_SOURCE_DIR}/../shared/data"
    CACHE PATH "Public plant data for the tests, which skip without it: see datasets/README.md")

add_library(test_support STATIC support/support.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC studies Qt6::Network Qt6::Test digestwin_options)

# One program for each folder keeps linking quick, and each of its files is a test for CTest.
function(add_test_folder folder)
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(${folder}-tests ${sources})
    target_link_libraries(${folder}-tests PRIVATE test_support ${ARGN})
    digestwin_describe(${folder}-tests)
    list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        add_test(NAME ${folder}/${name} COMMAND ${folder}-tests ${name})
        set_tests_properties(${folder}/${name} PROPERTIES
            WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
            ENVIRONMENT "QT_QPA_PLATFORM=offscreen;DIGESTWIN_PUBLIC_DATA=${DIGESTWIN_PUBLIC_DATA}")
    endforeach()
endfunction()

add_test_folder(engine hwy::hwy libzip::zip)
# It trains on two threads, which wait for each other far longer if they must share a core.
set_tests_properties(engine/surrogate_test PROPERTIES PROCESSORS 2)
add_test_folder(ui ui)
add_dependencies(ui-tests digestwin)
add_test_folder(app)
add_dependencies(app-tests digestwin-cli)
if(DIGESTWIN_NEURAL)
    add_test_folder(neural torch hwy::hwy)
    target_sources(neural-tests PRIVATE engine/main.cpp)
endif()

add_executable(bench-engine bench/engine_bench.cpp)
target_link_libraries(bench-engine PRIVATE studies digestwin_options)
add_executable(bench-window bench/window_bench.cpp ui/driver.cpp)
target_link_libraries(bench-window PRIVATE ui test_support)
add_executable(bench-tabpfn bench/tabpfn_bench.cpp)
target_link_libraries(bench-tabpfn PRIVATE test_support)
