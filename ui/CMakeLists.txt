set(CMAKE_AUTOMOC ON)

add_library(qcustomplot STATIC "${QCUSTOMPLOT_DIR}/qcustomplot.cpp" "${QCUSTOMPLOT_DIR}/qcustomplot.h")
target_include_directories(qcustomplot SYSTEM PUBLIC "${QCUSTOMPLOT_DIR}")
target_link_libraries(qcustomplot PUBLIC Qt6::Widgets Qt6::PrintSupport)
target_compile_options(qcustomplot PRIVATE -w)

digestwin_layer(ui PUBLIC studies Qt6::Widgets PRIVATE qcustomplot Qt6::Charts Qt6::Svg)
file(GLOB icons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*.svg")
qt_add_resources(ui looks BASE "${PROJECT_SOURCE_DIR}/resources" PREFIX /
    FILES ${icons} "${PROJECT_SOURCE_DIR}/resources/style.qss")
file(GLOB manual CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/docs/*.md" "${PROJECT_SOURCE_DIR}/docs/images/*")
foreach(page README.md LICENSE datasets/README.md resources/licences.md)
    list(APPEND manual "${PROJECT_SOURCE_DIR}/${page}")
endforeach()
qt_add_resources(ui manual BASE "${PROJECT_SOURCE_DIR}" PREFIX /manual FILES ${manual})
