# Runs at the end of an installation. It copies each library that the programs and the plugins need
# and the system does not have, and the licences of all that is shipped. install.cmake fills it in.
cmake_minimum_required(VERSION 4.3)

set(root "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
set(binaries "@binaries@")
set(library_sources "@library_sources@")
set(other_libraries "@other_libraries@")
set(not_searched [=[@not_searched@]=])
set(other_packages "@other_packages@")
set(environments "@DIGESTWIN_ENVIRONMENTS@")

if("@WIN32@")
    set(CMAKE_GET_RUNTIME_DEPENDENCIES_PLATFORM windows+pe)
endif()
set(CMAKE_OBJDUMP "@CMAKE_OBJDUMP@")
file(GET_RUNTIME_DEPENDENCIES MODULES ${binaries} ${other_libraries} DIRECTORIES ${library_sources}
    PRE_EXCLUDE_REGEXES ${not_searched} POST_EXCLUDE_REGEXES "[Ss]ystem32"
    RESOLVED_DEPENDENCIES_VAR libraries)
list(APPEND libraries ${other_libraries})
file(INSTALL ${libraries} DESTINATION "${CMAKE_INSTALL_PREFIX}/@library_folder@" FOLLOW_SYMLINK_CHAIN)

if("@LINUX@")
    # The compiler has recorded the environment's own folder.
    file(GLOB programs "${root}/@program_folder@/digestwin*")
    execute_process(COMMAND patchelf --force-rpath --set-rpath "$ORIGIN/../lib" ${programs}
        COMMAND_ERROR_IS_FATAL ANY)
elseif("@MINGW@")
    file(GLOB runtime "${root}/lib*.dll")
    execute_process(COMMAND "@CMAKE_STRIP@" ${runtime} COMMAND_ERROR_IS_FATAL ANY)
endif()

# Sets `shipped` to whether the conda package of this record is in the bundle.
function(is_shipped environment record name)
    set(shipped TRUE PARENT_SCOPE)
    if(name MATCHES "^(cli11|ceres-solver|eigen|fast_float|highfive|libboost-headers|tomlplusplus)$"
       OR name IN_LIST other_packages)
        return()
    endif()
    file(REAL_PATH "${environment}" environment)
    foreach(library IN LISTS libraries)
        file(REAL_PATH "${library}" library)
        cmake_path(RELATIVE_PATH library BASE_DIRECTORY "${environment}")
        string(FIND "${record}" "\"${library}\"" position)
        if(position GREATER_EQUAL 0)
            return()
        endif()
    endforeach()
    set(shipped FALSE PARENT_SCOPE)
endfunction()

set(index "")
foreach(environment IN LISTS environments)
    file(GLOB records "${environment}/conda-meta/*.json")
    foreach(path IN LISTS records)
        string(REGEX MATCH "([^/]+)-([^-]+)-[^-]+$" _ "${path}")
        set(name "${CMAKE_MATCH_1}")
        set(version "${CMAKE_MATCH_2}")
        file(READ "${path}" record)
        is_shipped("${environment}" "${record}" "${name}")
        if(NOT shipped)
            continue()
        endif()
        string(JSON licence ERROR_VARIABLE _ GET "${record}" license)
        string(JSON unpacked GET "${record}" extracted_package_dir)
        cmake_path(SET info NORMALIZE "${unpacked}/info")
        if(NOT IS_DIRECTORY "${info}")
            message(FATAL_ERROR "The licence of ${name} was in ${unpacked}, which has been cleaned "
                "away. Delete ${environment}, so that it is installed again.")
        elseif(IS_DIRECTORY "${info}/licenses")
            file(INSTALL "${info}/licenses/" DESTINATION "${CMAKE_INSTALL_PREFIX}/licences/${name}")
        endif()
        string(APPEND index "${name} ${version}: ${licence}\n")
    endforeach()
endforeach()
file(WRITE "${root}/licences/README.txt" "\
Digestwin is under GPL-3.0-only: see LICENSE, in the folder above. It is built with QCustomPlot,
copyright Emanuel Eichhammer, under GPL-3.0-or-later, and with the works whose licences are in the
folders here. Their sources are kept by conda-forge and Debian. These came from conda-forge:

${index}")
