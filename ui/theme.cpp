#include "ui/theme.h"

#include <QApplication>
#include <QPalette>
#include <QSettings>

#include "core/files.h"
#include "core/qt_text.h"

namespace digestwin {
namespace {

constexpr const char* kDarkSetting = "darkTheme";

}  // namespace

const Theme& Theme::light() {
    static const Theme kTheme{
        .window = 0xf3f5f7,
        .panel = 0xe9edf1,
        .surface = 0xffffff,
        .line = 0xd8dee5,
        .text = 0x1c2530,
        .faintText = 0x5f6b79,
        .accent = 0x0072b2,
        .error = 0xb3261e,
        .series = {0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x303030},
        .severities = {0x009e73, 0xe69f00, 0xd55e00}};
    return kTheme;
}

const Theme& Theme::dark() {
    static const Theme kTheme{
        .window = 0x1a1f26,
        .panel = 0x14181e,
        .surface = 0x232a33,
        .line = 0x39434f,
        .text = 0xe6ebf0,
        .faintText = 0x9aa6b3,
        .accent = 0x2582bd,
        .error = 0xff8a80,
        .series = {0x56b4e9, 0xe69f00, 0x1fbf92, 0xcc79a7, 0xf0e442, 0xf07830, 0xe6e6e6},
        .severities = {0x1fbf92, 0xe69f00, 0xf0642a}};
    return kTheme;
}

const Theme& Theme::current() {
    return QApplication::palette().color(QPalette::Window).lightness() < 128 ? dark() : light();
}

void applyTheme(const Theme& theme) {
    QPalette palette(theme.surface, theme.window);
    palette.setColor(QPalette::Base, theme.surface);
    palette.setColor(QPalette::AlternateBase, theme.panel);
    palette.setColor(QPalette::Midlight, theme.line);
    palette.setColor(QPalette::Mid, theme.faintText);
    palette.setColor(QPalette::PlaceholderText, theme.faintText);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::Link, theme.ofSeries(0));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::BrightText, theme.error);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, withAlpha(theme.faintText, 170));
    }
    // Without a style sheet in force, the palette reaches every widget.
    qApp->setStyleSheet({});
    QApplication::setStyle("Fusion");
    QApplication::setPalette(palette);
    qApp->setStyleSheet(toQString(readFile(":/style.qss")));
}

const Theme& preferredTheme() {
    const bool dark = QSettings().value(kDarkSetting, &Theme::current() == &Theme::dark()).toBool();
    return dark ? Theme::dark() : Theme::light();
}

void chooseTheme(const Theme& theme) {
    applyTheme(theme);
    QSettings().setValue(kDarkSetting, &theme == &Theme::dark());
}

QColor withAlpha(QColor colour, int alpha) {
    colour.setAlpha(alpha);
    return colour;
}

}  // namespace digestwin
