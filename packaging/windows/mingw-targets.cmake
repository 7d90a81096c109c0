# What our targets need under MinGW alone.

# The cross-build has no ccache to lean on, so it parses the commonest headers once for each target.
target_precompile_headers(digestwin_options INTERFACE
    <algorithm> <cmath> <functional> <map> <memory> <numeric> <optional> <ranges> <set> <span>
    <stop_token> <string> <variant> <vector> <fmt/format.h> <fmt/ranges.h>)
target_precompile_headers(studies PUBLIC <QJsonArray> <QJsonObject> <QObject>)
target_precompile_headers(engine-tests PRIVATE <QTest>)
target_precompile_headers(ui PRIVATE <QBoxLayout> <QComboBox> <QLabel> <QPainter> <QPushButton>)

# Qt 6.4's moc cannot parse a file that starts with <numbers>, so it is told that it has read that.
set_target_properties(engine-tests PROPERTIES AUTOMOC_MOC_OPTIONS -D_GLIBCXX_NUMBERS)

foreach(program digestwin digestwin-cli engine-tests)
    target_sources(${program} PRIVATE "${CMAKE_CURRENT_LIST_DIR}/mingw_start.cpp")
endforeach()
