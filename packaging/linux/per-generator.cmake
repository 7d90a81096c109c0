# CPack reads this for each package. The DEB's folder goes into /opt, with links to it from /usr.
if(CPACK_GENERATOR STREQUAL DEB)
    set(CPACK_PACKAGING_INSTALL_PREFIX /opt/digestwin)
    set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/link-from-usr.cmake")
endif()
