# CPack runs this on the installed folder. Its own NSIS script would ask for administrator rights.

set(stage "${CPACK_TEMPORARY_DIRECTORY}")
set(removals "${CPACK_TOPLEVEL_DIRECTORY}/removals.nsh")
set(installer "${CPACK_TOPLEVEL_DIRECTORY}/${CPACK_PACKAGE_FILE_NAME}.exe")

# The uninstaller names each file, and so leaves whatever else a user has put in the folder.
file(GLOB_RECURSE entries LIST_DIRECTORIES true RELATIVE "${stage}" "${stage}/*")
list(REVERSE entries)
file(WRITE "${removals}" "")
foreach(entry IN LISTS entries)
    set(command Delete)
    if(IS_DIRECTORY "${stage}/${entry}")
        set(command RMDir)
    endif()
    string(REPLACE / \\ entry "${entry}")
    file(APPEND "${removals}" "${command} \"$INSTDIR\\${entry}\"\n")
endforeach()

find_program(MAKENSIS makensis REQUIRED)
cmake_path(NATIVE_PATH stage stage)
execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND "${MAKENSIS}" -V2 -WX -INPUTCHARSET UTF8
    "-DVERSION=${CPACK_PACKAGE_VERSION}" "-DPUBLISHER=${CPACK_PACKAGE_VENDOR}" "-DSTAGE=${stage}"
    "-DREMOVALS=${removals}" "-DINSTALLER=${installer}" "${CMAKE_CURRENT_LIST_DIR}/installer.nsi")
set(CPACK_EXTERNAL_BUILT_PACKAGES "${installer}")
