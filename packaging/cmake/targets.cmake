# The warnings and definitions of all our own code.
add_library(digestwin_options INTERFACE)
target_compile_definitions(digestwin_options INTERFACE
    QT_WARN_DEPRECATED_UP_TO=0x060400)
if(WIN32)
    # The stack is as large as on Linux.
    target_compile_definitions(digestwin_options INTERFACE NOMINMAX WIN32_LEAN_AND_MEAN)
    target_link_options(digestwin_options INTERFACE
        "$<IF:$<BOOL:${MSVC}>,/STACK:8388608;/MANIFEST:NO,LINKER:--stack=8388608>")
endif()
if(MSVC)
    target_compile_options(digestwin_options INTERFACE /W3 /utf-8 /bigobj /permissive-)
elseif(NOT MINGW)  # When GCC 12 optimises, it warns falsely of the standard library's own code.
    target_compile_options(digestwin_options INTERFACE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wnon-virtual-dtor
        -Wno-missing-field-initializers -Werror)
endif()

# digestwin_layer(NAME [PUBLIC libraries...] [PRIVATE libraries...])
#
# Makes the folder NAME, beside the calling file or the caller's own, a static library. Its headers
# are included as "NAME/header.h" through forwarding headers that only the targets which link it
# can see, so an include against the direction of the dependencies does not compile.
function(digestwin_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
    set(folder "${CMAKE_CURRENT_SOURCE_DIR}/${name}")
    if(NOT IS_DIRECTORY "${folder}")
        set(folder "${CMAKE_CURRENT_SOURCE_DIR}")
    endif()
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS "${folder}/*.h")

    set(include_root "${PROJECT_BINARY_DIR}/include/${name}")
    foreach(header IN LISTS headers)
        cmake_path(RELATIVE_PATH header BASE_DIRECTORY "${folder}" OUTPUT_VARIABLE inside)
        set(forwarder "${include_root}/${name}/${inside}")
        cmake_path(GET forwarder PARENT_PATH from)
        cmake_path(RELATIVE_PATH header BASE_DIRECTORY "${from}" OUTPUT_VARIABLE target)
        file(CONFIGURE OUTPUT "${forwarder}" CONTENT "#include \"${target}\"\n")
    endforeach()

    add_library(${name} STATIC ${sources} ${headers})
    target_include_directories(${name} PUBLIC "${include_root}")
    target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE digestwin_options ${arg_PRIVATE})
endfunction()

# On Windows, gives a program its icon, its version information and its manifest.
function(digestwin_describe program)
    if(WIN32)
        set(script "${CMAKE_CURRENT_BINARY_DIR}/${program}.rc")
        configure_file("${PROJECT_SOURCE_DIR}/packaging/windows/program.rc.in" "${script}" @ONLY)
        target_sources(${program} PRIVATE "${script}")
    endif()
endfunction()
