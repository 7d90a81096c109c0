# Adds the links by which the system finds what the DEB puts into /opt.
function(link_from folder file)
    cmake_path(GET file FILENAME name)
    set(folder "${CPACK_TEMPORARY_DIRECTORY}/usr/${folder}")
    file(MAKE_DIRECTORY "${folder}")
    file(CREATE_LINK "${CPACK_PACKAGING_INSTALL_PREFIX}/${file}" "${folder}/${name}" SYMBOLIC)
endfunction()

link_from(bin bin/digestwin)
link_from(bin bin/digestwin-cli)
link_from(share/applications share/digestwin.desktop)
link_from(share/icons/hicolor/scalable/apps share/digestwin.svg)
link_from(share/doc/digestwin docs)
link_from(share/doc/digestwin licences)
