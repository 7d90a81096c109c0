# What the packages hold, on every system. bundle.cmake adds the libraries and their licences.

set(DIGESTWIN_ENVIRONMENTS "${PROJECT_SOURCE_DIR}/.deps/build"
    CACHE STRING "The conda environments that the packages take libraries and licences from")

set(packaging "${PROJECT_SOURCE_DIR}/packaging")
set(programs digestwin digestwin-cli)
if(DIGESTWIN_NEURAL)
    list(APPEND programs neural)
endif()

set(plugins platforms/qoffscreen iconengines/qsvgicon imageformats/qsvg)
if(WIN32)
    set(program_folder .)
    set(library_folder .)
    set(plugin_folder plugins)
    list(APPEND plugins platforms/qwindows tls/qschannelbackend)
else()
    # The libraries find each other by these relative paths, as they do in their environment.
    set(program_folder libexec)
    set(library_folder lib)
    set(plugin_folder lib/qt6/plugins)
    list(APPEND plugins platforms/qxcb tls/qopensslbackend
        platforminputcontexts/composeplatforminputcontextplugin
        platforminputcontexts/ibusplatforminputcontextplugin)
endif()

install(TARGETS ${programs} DESTINATION ${program_folder})
list(TRANSFORM programs REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE binaries)
if(NOT WIN32)
    list(TRANSFORM plugins REPLACE "/" "/lib")
endif()
foreach(plugin IN LISTS plugins)
    cmake_path(GET plugin PARENT_PATH kind)
    set(file "${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}/${plugin}${CMAKE_SHARED_MODULE_SUFFIX}")
    install(FILES "${file}" DESTINATION ${plugin_folder}/${kind})
    list(APPEND binaries "${file}")
endforeach()

cmake_path(RELATIVE_PATH plugin_folder BASE_DIRECTORY ${program_folder} OUTPUT_VARIABLE to_plugins)
file(CONFIGURE OUTPUT qt.conf CONTENT "[Paths]\nPlugins = ${to_plugins}\n")
install(FILES "${PROJECT_BINARY_DIR}/qt.conf" DESTINATION ${program_folder})

install(FILES README.md CHANGELOG.md LICENSE DESTINATION .)
install(DIRECTORY docs resources/lessons DESTINATION .)
install(FILES resources/licences.md DESTINATION resources)
install(FILES datasets/README.md DESTINATION datasets)
install(DIRECTORY datasets/examples/ DESTINATION examples/logs)
install(DIRECTORY resources/presets/ DESTINATION examples/scenarios)

set(CPACK_PACKAGE_NAME digestwin)
set(CPACK_PACKAGE_VENDOR "The Digestwin project")
set(CPACK_OUTPUT_FILE_PREFIX "${PROJECT_SOURCE_DIR}/dist")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
if(WIN32)
    include("${packaging}/windows/install.cmake")
else()
    include("${packaging}/linux/install.cmake")
endif()

configure_file("${packaging}/cmake/bundle.cmake" bundle.cmake.in @ONLY)
file(GENERATE OUTPUT bundle.cmake INPUT "${PROJECT_BINARY_DIR}/bundle.cmake.in")
install(SCRIPT "${PROJECT_BINARY_DIR}/bundle.cmake")

include(CPack)
