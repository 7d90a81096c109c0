# The Windows installer, from either compiler.

list(TRANSFORM DIGESTWIN_ENVIRONMENTS APPEND /Library/bin OUTPUT_VARIABLE library_sources)
set(not_searched "^(api|ext)-ms-" "^vcomp140[.]")

# Microsoft's runtime is copied even if the building machine has it.
set(copied_by_name vcomp140)
if(MINGW)
    # Windows itself is not here to be searched.
    set(names advapi32 authz bcrypt comdlg32 crypt32 d3d11 d3d9 dnsapi dwmapi dwrite dxgi gdi32 imm32
        iphlpapi kernel32 mpr msvcrt ncrypt netapi32 ole32 oleaut32 secur32 setupapi shcore shell32
        shlwapi user32 userenv uxtheme version winhttp winmm winspool ws2_32 wtsapi32)
    list(JOIN names | names)
    list(APPEND not_searched "^(${names})[.]")
    # On Linux, CMake finds only those DLLs whose names are in lower case.
    list(APPEND not_searched "^qt6")
    list(APPEND copied_by_name Qt6Charts Qt6Core Qt6Gui Qt6Network Qt6PrintSupport Qt6Svg Qt6Widgets)
    list(PREPEND library_sources "${QT6_INSTALL_PREFIX}/bin" ${CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES})

    install(DIRECTORY "${QT6_INSTALL_PREFIX}/licences" DESTINATION .)
    foreach(package gcc-mingw-w64-base mingw-w64-common libz-mingw-w64 nsis-common)
        install(FILES /usr/share/doc/${package}/copyright DESTINATION licences/${package})
    endforeach()
    install(DIRECTORY /usr/share/common-licenses DESTINATION licences)  # Those files cite these.
else()
    # LibTorch's MKL picks its kernels as it runs.
    list(APPEND copied_by_name vcruntime140 msvcp140 libiomp5md
        mkl_core mkl_intel_thread mkl_def mkl_mc3 mkl_avx mkl_vml_)
endif()
foreach(folder IN LISTS library_sources)
    list(TRANSFORM copied_by_name REPLACE ".+" "${folder}/\\0*.dll" OUTPUT_VARIABLE patterns)
    file(GLOB found ${patterns})
    list(APPEND other_libraries ${found})
endforeach()

set(CPACK_GENERATOR External)
set(CPACK_EXTERNAL_ENABLE_STAGING ON)
set(CPACK_EXTERNAL_PACKAGE_SCRIPT "${packaging}/windows/installer.cmake")
set(CPACK_PACKAGE_FILE_NAME digestwin-${PROJECT_VERSION}-windows-x64)
if(NOT DIGESTWIN_NEURAL)
    string(APPEND CPACK_PACKAGE_FILE_NAME -no-neural)
endif()
