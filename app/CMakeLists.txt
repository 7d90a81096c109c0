file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
add_executable(digestwin-cli ${cli_sources})
target_link_libraries(digestwin-cli PRIVATE studies CLI11::CLI11 digestwin_options)
digestwin_describe(digestwin-cli)

add_executable(digestwin WIN32 window/main.cpp)
target_link_libraries(digestwin PRIVATE ui digestwin_options)
digestwin_describe(digestwin)
